"""Checks that the page's library, Python and the command say the same about every real save.

They are compared on the summary, on a search, and on the differences from a copy that the command has edited.
Run `.ci/python` and `.ci/web` first, and then this with `python/target/venv/bin/python`. GVAS_CORPUS names
the saves, and GVAS the command.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gvas_codec

PROJECT = Path(__file__).parents[2]
GVAS = os.environ.get("GVAS", str(PROJECT / "target/debug/gvas"))
# Each page of results is a search of its own, so a text is wanted that does not match too much.
MOST_HITS = 3000

Answers = dict[str, Any]


def run(*words: object) -> str:
    """What a program prints. It may answer no, as `diff` does when it finds something."""
    ran = subprocess.run([str(word) for word in words], capture_output=True, encoding="utf-8", check=False)
    if ran.returncode > (1 if words[0] == GVAS else 0):
        raise RuntimeError(ran.stderr)
    return ran.stdout


def real_saves() -> Iterator[Path]:
    """Every file that a manifest lists."""
    corpus = Path(os.environ["GVAS_CORPUS"])
    for folder in (corpus, corpus.with_name("samples"), corpus.with_name("more-samples")):
        with (folder / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
            _, *rows = csv.reader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
        yield from (folder / row[0] for row in rows)


def edit_a_copy(file: Path, save: gvas_codec.Save, copy: Path) -> None:
    """Change the last single value that the command lets be changed. A save with none gets more bytes."""
    paths = [path for text in ("1", "0", "e") for path in save.find(text)[-20:]]
    for path in reversed(paths):
        value = save[path]
        if type(value) not in (bool, int, float, str):
            continue
        new = f"{value}x" if isinstance(value, str) else json.dumps(type(value)(not value))
        if (
            subprocess.run(
                [GVAS, "set", file, path, new, "-o", copy, "--force"], capture_output=True
            ).returncode
            == 0
        ):
            return
    run(GVAS, "unwrap", file, "-o", copy)
    copy.write_bytes(copy.read_bytes() + b"more")


def of_the_command(file: Path, text: str, copy: Path) -> Answers:
    """The answers of `info`, `check`, `find` and `diff`."""
    info, check = (json.loads(run(GVAS, name, file, "--json")) for name in ("info", "check"))
    return {
        "class": info["header"]["class"],
        "engine": (info["header"]["engine"] or {}).get("label"),
        "wrapper": info["wrapper"],
        "verdict": (info["compatibility"] or {}).get("verdict", "unverified").lower(),
        "not understood": [check["undecoded_bytes"], check["byte_array_bytes"]],
        "hits": sorted(run(GVAS, "find", file, "--", text).splitlines()),
        "lines": run(GVAS, "diff", file, copy).splitlines(),
    }


def of_python(save: gvas_codec.Save, text: str, copy: Path) -> Answers:
    """The same of the package, which gives the values of a difference and no line."""
    edited = gvas_codec.open(copy)
    return {
        "game": save.game,
        "class": save.class_name,
        "engine": save.engine,
        "wrapper": save.wrapper,
        "verdict": save.verdict.status,
        "not understood": [save.undecoded_bytes, save.byte_array_bytes],
        "hits": sorted(save.find(text)),
        "changed": [change.path for change in save.diff(edited)],
        "outside": save.other_difference(edited),
    }


def of_the_page(file: Path, text: str, copy: Path) -> Answers:
    """The same of the WebAssembly module."""
    said = json.loads(run("node", PROJECT / "web/tests/library.js", file, text, copy))
    summary, differences = said["summary"], said["differences"]
    lines = [
        f"{one['path']}: {one['here'] or '(absent)'} -> {one['there'] or '(absent)'}" for one in differences
    ]
    return {
        "game": summary["game"],
        "class": summary["className"],
        "engine": summary["engine"],
        "wrapper": summary["wrapper"],
        "verdict": summary["verdict"] or "unverified",
        "not understood": [summary["undecodedBytes"], summary["byteArrayBytes"]],
        "hits": sorted(hit["path"] for hit in said["hits"]),
        "lines": lines + ([said["outside"]] if said["outside"] else []),
        "changed": [one["path"] for one in differences],
        "outside": said["outside"],
    }


def disagreements(file: Path, copy: Path) -> list[str]:
    """What Python or the command says otherwise than the page."""
    save = gvas_codec.open(file)
    texts = ["e", "name", "level", "count", "true", *save]
    text = next((text for text in texts if 0 < len(save.find(text)) <= MOST_HITS), "e")
    edit_a_copy(file, save, copy)
    page = of_the_page(file, text, copy)
    others = {"the command": of_the_command(file, text, copy), "Python": of_python(save, text, copy)}
    faults = [] if page["lines"] else ["the edited copy does not differ"]
    for who, answers in others.items():
        differing = (topic for topic in answers if answers[topic] != page[topic])
        faults += (
            f"{topic}: {who} has {answers[topic]!s:.300}, the page {page[topic]!s:.300}"
            for topic in differing
        )
    return faults


def main() -> int:
    """Print each disagreement, and return the exit code."""
    warnings.simplefilter("ignore", gvas_codec.GvasWarning)
    files, failed = list(real_saves()), 0
    for file in files:
        with tempfile.TemporaryDirectory() as folder:
            faults = disagreements(file, Path(folder) / file.name)
        failed += bool(faults)
        for fault in faults:
            print(f"{file}: {fault}", flush=True)
    print(f"The three agree on {len(files) - failed} of {len(files)} files.")
    return int(failed > 0 or not files)


if __name__ == "__main__":
    sys.exit(main())
