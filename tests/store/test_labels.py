import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polispeech.errors import InputError
from polispeech.store.labels import LabelSet


def current(labels):
    return labels.table().set_index("item")["label"].to_dict()


@settings(max_examples=15)
@given(st.lists(st.none() | st.tuples(st.sampled_from("abc"), st.sampled_from("01")), max_size=8))
def test_labels_and_undo_behave_like_a_stack(actions):
    with tempfile.TemporaryDirectory() as root:
        labels, stack = LabelSet.named(Path(root), "text", "x"), []
        for action in actions:
            if action:
                labels.add(*action)
                stack.append(action)
            else:
                assert labels.undo() == ([stack.pop()[0]] if stack else [])
        assert current(labels) == dict(stack)


def test_an_import_is_one_action_and_a_disputed_one_adds_nothing(tmp_path):
    labels = LabelSet.named(tmp_path, "text", "x")
    labels.add("a", "1", text="kept")
    table = pd.DataFrame({"item": ["a", "b", "b"], "label": ["0", "1", "1"], "text": "new"})
    assert labels.import_table(table) == (1, 1)
    assert labels.import_table(table) == (0, 0)
    labels.undo()
    with pytest.raises(InputError, match="Rows 1, 2 give different labels"):
        labels.import_table(table.assign(label=["0", "0", "1"]))
    assert labels.table().to_dict("records") == [{"item": "a", "label": "1", "text": "kept"}]


def test_writers_at_once_lose_nothing(tmp_path):
    labels = LabelSet.named(tmp_path, "text", "x")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: labels.add(str(number), "1"), range(24)))
    assert len(labels.undo()) == 1
    assert len(current(labels)) == 23


def test_names_stay_apart_and_inside_the_workspace(tmp_path):
    names = ["../up", ".net", "c#", "c++", "гнев"]
    for name in names:
        LabelSet.named(tmp_path, "text", f" {name.upper()} ").add("a", name)
    assert LabelSet.names(tmp_path, "text") == names
    assert [current(LabelSet.named(tmp_path, "text", name))["a"] for name in names] == names


def test_a_damaged_file_is_refused_and_left_alone(tmp_path):
    labels = LabelSet.named(tmp_path, "text", "x")
    labels.add("a", "1")
    labels.path.write_text("not a database at all")
    with pytest.raises(InputError, match="cannot be read"):
        labels.add("b", "1")
    assert labels.path.read_text() == "not a database at all"
