"""Views behave as Python's own containers do, and never edit anything but their own value."""

import copy
import random

import pytest
from support import file, fixture, integer, ints, mapping, members, record, records, rows, save, text

from gvas_codec import AmbiguousError, FormatError, MismatchError, Save, StaleViewError


def test_the_first_example():
    edited = fixture("player-ue5.sav")
    edited["Gold"] += 100
    for item in edited["Inventory"]:
        item["Count"] = 99
    again = Save.from_bytes(edited.to_bytes())
    assert (again["gold"], again.select("Inventory[*].Count")) == (220, [99, 99])


def test_a_struct_is_a_mapping_of_names():
    suffix = "_2_" + "A" * 32
    names = [integer("Hp" + suffix, 1), integer("a.b c", 2), integer("Slot", 3), integer("Slot", 4, index=1)]
    edited = save(*names)
    assert dict(edited) == {"Hp": 1, "a.b c": 2, "Slot": 3, "Slot#1": 4}
    assert ("hp" in edited, "Mp" in edited, "a..b" in edited, 5 in edited) == (True, False, False, False)
    assert (edited.get("Mp", 0), edited.pop("a.b c"), edited.popitem()) == (0, 2, ("Slot#1", 4))
    assert edited.to_bytes() == file(names[0], names[2])
    assert repr(edited) == "<Save 'Hp': 1, 'Slot': 3>"


def test_selections():
    edited = save(rows(1, 5, 7))
    assert edited.paths("Rows[N>1].N") == ["Rows[1].N", "Rows[2].N"]
    assert edited["Rows"].select("[N=5].N") == [5]
    with pytest.raises(AmbiguousError):
        edited["Rows[*].N"]
    with pytest.raises(FormatError):
        edited.get("Rows[-1]")
    with pytest.raises(AmbiguousError, match="all=True"):
        edited["Rows[N>1].N"] = 0
    assert edited.set("Rows[N>1].N", 0, all=True) == 2
    assert edited.delete("Rows[N=0]", all=True) == 2
    assert edited.to_bytes() == file(rows(1))


def test_a_view_follows_its_value_and_raises_once_that_is_gone():
    edited = save(integer("First", 0), rows(10, 20, 30))
    first, second, third = edited["Rows"]
    del edited["First"], edited["Rows[0]"]
    second["N"] += 1
    assert second.path == "Rows[0]"
    edited["Rows"][1] = {"N": 40}
    for stale in (first, third):
        for use in (len, dict, lambda view: view.get("N"), lambda view: view.update(N=0)):
            with pytest.raises(StaleViewError):
                use(stale)
    assert edited.to_bytes() == file(rows(21, 40))
    del edited["Rows"]
    assert repr(second) == "<Struct, removed>"


def test_what_is_popped_can_be_read_and_put_elsewhere():
    edited = save(rows(1, 2))
    taken = edited["Rows"].pop(0)
    assert (taken, taken.path) == ({"N": 1}, None)
    with pytest.raises(MismatchError, match="can only be read"):
        taken["N"] = 5
    edited["Rows"] += [taken]
    assert edited.to_bytes() == file(rows(2, 1))


def test_a_swap_loses_no_element():
    edited = save(rows(1, 2))
    elements = edited["Rows"]
    elements[0], elements[1] = elements[1], elements[0]
    assert edited.to_bytes() == file(rows(2, 1))


def test_a_failed_change_of_several_leaves_the_views_alive():
    edited = save(rows(1, 2, 3), integer("Gold", 0))
    second = edited["Rows"][1]
    with pytest.raises(MismatchError):
        edited["Rows"][:2] = [{"N": 8}, {"N": "nine"}]
    with pytest.raises(MismatchError):
        edited.update({"Rows": [], "Gold": "much"})
    second["N"] = 7
    assert edited.to_bytes() == file(rows(1, 7, 3), integer("Gold", 0))


@pytest.mark.parametrize("seed", range(20))
def test_an_array_does_what_a_list_does(seed):
    chance = random.Random(seed)
    edited = save(rows(*range(8)))
    view, model = edited["Rows"], [{"N": number} for number in range(8)]
    held = list(zip(view, model, strict=True))
    for number in range(100, 160):
        at, end = chance.randint(-9, 9), chance.randint(-9, 9)
        change = chance.choice([
            lambda target, at, end, new: target.append(new),
            lambda target, at, end, new: target.insert(at, new),
            lambda target, at, end, new: target.pop(at),
            lambda target, at, end, new: target.__setitem__(at, new),
            lambda target, at, end, new: target.__setitem__(slice(at, end), [new]),
            lambda target, at, end, new: target.__delitem__(slice(at, end, 3)),
            lambda target, at, end, new: target.reverse(),
            lambda target, at, end, new: target.sort(key=lambda row: row["N"] % 5),
        ])  # fmt: skip
        try:
            change(model, at, end, {"N": number})
        except IndexError:
            with pytest.raises(IndexError):
                change(view, at, end, {"N": number})
        else:
            change(view, at, end, {"N": number})
        assert view == model
        for element, twin in held:
            expected = f"<Struct 'N': {twin['N']}>" if twin in model else "<Struct, removed>"
            assert repr(element) == expected
        held += list(zip(view, model, strict=True))[:2]
    assert edited.to_bytes() == file(rows(*[row["N"] for row in model]))


def scores(entries):
    return mapping("Scores", "Int", "Int", [ints(key, value) for key, value in entries.items()])


@pytest.mark.parametrize("seed", range(10))
def test_a_map_does_what_a_dict_does(seed):
    chance = random.Random(seed)
    model = {key: 0 for key in range(60)}
    edited = save(scores(model))
    view = edited["Scores"]
    for number in range(300):
        key = chance.randrange(90)
        change = chance.choice([
            lambda target, key, new: target.__setitem__(key, new),
            lambda target, key, new: target.pop(key, None),
            lambda target, key, new: target.setdefault(key, new),
            lambda target, key, new: target.get(key),
        ])  # fmt: skip
        assert change(view, key, number) == change(model, key, number)
        assert edited.get(f'Scores["{key}"]') == model.get(key)
        assert edited.paths(f'Scores["{key}"]') == ([f'Scores["{key}"]'] if key in model else [])
    assert list(view.items()) == list(model.items())
    assert edited.to_bytes() == file(scores(model))


def test_a_key_that_is_changed_by_its_path_is_found_under_its_new_name():
    edited = save(scores({1: 10, 2: 20}))
    view = edited["Scores"]
    assert 1 in view
    edited["Scores[0].key"] = 3
    assert (1 in view, view[3], "three" in view) == (False, 10, False)
    with pytest.raises(RuntimeError, match="changed size"):  # noqa: PT012
        for key in view:
            del view[key]


def test_keys_that_are_structs():
    def owners(*pairs):
        return mapping(
            "Owners", "Struct", "Str", [members(integer("Id", key)) + text(name) for key, name in pairs]
        )

    edited = save(owners((1, "Ada"), (2, "Rex")))
    view = edited["Owners"]
    first, second = view
    assert (view[second], view[{"Id": 1}], view.to_python()[first]) == ("Rex", "Ada", "Ada")
    del view[first]
    view[{"Id": 3}] = "Zed"
    view[first] = "Back"
    assert edited.to_bytes() == file(owners((2, "Rex"), (3, "Zed"), (1, "Back")))


def test_a_set_does_what_a_set_does():
    edited = fixture("every-type-ue5.sav")
    fruit = edited["Set"]
    edited["Set"] |= {"Cherry"}
    fruit.add("APPLE")
    fruit.discard("Banana")
    with pytest.raises(MismatchError):
        fruit.update(["Date", 5])
    assert (fruit == {"Apple", "Cherry"}, fruit & {"Apple"}) == (True, {"Apple"})
    assert list(Save.from_bytes(edited.to_bytes())["Set"]) == ["Apple", "Cherry"]


def test_a_deep_copy_is_apart_from_the_save():
    edited = save(rows(1))
    duplicate = copy.deepcopy(edited["Rows"][0])
    duplicate["N"] = 2
    edited["Rows"].append(duplicate)
    assert edited.to_bytes() == file(rows(1, 2))


def test_a_tree_cannot_be_grown_until_the_stack_ends():
    edited = save(record("Tree", "Node", members(records("Below", "Node", []))))

    def nest_forever():
        while True:
            edited["Tree.Below"] = [edited["Tree"]]

    with pytest.raises(ValueError, match="depth limit"):
        nest_forever()


def test_set_operators_ignore_case_and_change_all_or_nothing():
    fruit = fixture("every-type-ue5.sav")["Set"]
    assert (fruit & {"apple"}, fruit - {"apple"}, len(fruit | {"apple"})) == ({"Apple"}, {"Banana"}, 2)
    with pytest.raises(MismatchError):
        fruit ^= {"Apple", "Cherry", 5}
    fruit &= {"apple", "Banana"}
    assert list(fruit) == ["Apple", "Banana"]
    fruit ^= {"BANANA", "Cherry"}
    fruit -= {"apple"}
    assert list(fruit) == ["Cherry"]


def test_the_methods_of_a_set_take_any_iterable_and_ignore_case():
    fruit = fixture("every-type-ue5.sav")["Set"]
    other = ["apple", "Cherry"]
    assert fruit.union(iter(other)) == {"Apple", "Banana", "Cherry"}
    assert fruit.intersection(iter(other)) == {"Apple"}
    assert fruit.difference(iter(other)) == {"Banana"}
    assert fruit.symmetric_difference(iter(other)) == fruit ^ set(other) == {"Banana", "Cherry"}
    assert (fruit.issubset(other), fruit.issubset([*other, "BANANA"])) == (False, True)
    assert (fruit.issuperset(other), fruit.issuperset(["apple"])) == (False, True)
    fruit.symmetric_difference_update(iter(other))
    assert list(fruit) == ["Banana", "Cherry"]


def test_a_view_can_be_stored_over_all_its_siblings():
    edited = save(rows(1, 2, 3))
    edited["Rows[*]"] = edited["Rows"][0]
    assert edited.to_bytes() == file(rows(1, 1, 1))


def test_a_key_may_leave_out_its_zeros_and_a_frozen_view_never_changes():
    def owners(number, name):
        return mapping(
            "Owners", "Struct", "Str", [members(integer("Id", number), integer("Zone", 0)) + text(name)]
        )

    edited = save(owners(1, "Ada"))
    (key,) = edited["Owners"]
    edited["Owners"][{"Id": 1}] = "Rex"
    edited["Owners[0].key.Id"] = 2
    assert key == {"Id": 1, "Zone": 0}
    assert edited.to_bytes() == file(owners(2, "Rex"))
