/** The bundled worker, which `build.js` fills in. */
declare const WORKER_SOURCE: string;

/** Only a worker has this, and the types of a page lack it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
