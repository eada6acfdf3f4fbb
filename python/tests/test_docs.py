"""Runs the programs in the docs: those of today, and those of the last release."""

import re
import shutil

import pytest
from support import FIXTURES, corpus, file, integer, members, records

import gvas_codec

ROOT = FIXTURES.parent


@pytest.mark.filterwarnings("ignore::gvas_codec.GvasWarning")
@pytest.mark.parametrize("pages", [["README.md", "python/README.md"], ["tests/released/python.md"]])
def test_the_programs_run(pages, tmp_path, monkeypatch, capsys):
    items = [members(integer("Count", count)) for count in (1, 2)]
    (tmp_path / "Slot1.sav").write_bytes(file(integer("Gold", 20), records("Inventory", "Item", items)))
    world = shutil.copytree(ROOT / "tests/released/journal/gvas-unfinished-1/old", tmp_path / "World")
    monkeypatch.chdir(tmp_path)

    text = "".join((ROOT / page).read_text(encoding="utf-8") for page in pages)
    names = {}
    for program in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(program, names)

    written = gvas_codec.open("Slot1.sav")
    assert (written["Gold"], written.select("Inventory[*].Count")) == (220, [99, 99])
    assert names["same"]["Luck"] == 7
    assert "Ann" in capsys.readouterr().out
    assert not list(world.rglob("*.bak"))


def test_the_buildings_of_a_factory_are_counted(tmp_path, monkeypatch, capsys):
    shutil.copyfile(corpus() / "../more-samples/satisfactory/Release-51.sav", tmp_path / "Factory.sav")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/satisfactory.md").read_text(encoding="utf-8")
    (program,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(program, {})
    lines = capsys.readouterr().out.splitlines()
    assert {"308 Build_Foundation_8x1_01_C", "9 Build_ConveyorBeltMk1_C"} <= set(lines)
