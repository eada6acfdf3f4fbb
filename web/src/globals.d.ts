/** The bundled worker, which `build.js` fills in. */
declare const WORKER_SOURCE: string;
