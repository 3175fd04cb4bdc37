import pickle
from contextlib import suppress

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import feltwork
from feltwork import Fault, Rules
from feltwork.arena.tally import Sitting
from feltwork.workers.codec import decode, encode


@given(
    arrays(st.sampled_from(["int64", "float32", "float64"]), array_shapes(min_side=0, max_dims=3)),
    st.text(st.characters(exclude_categories=())),
)
def test_a_sitting_comes_back_as_it_went(nets, text):
    fault = Fault(player=text, hand=1, kind="exit", message=text)
    back = decode(encode(Sitting(index=1, nets=nets, faults=[fault], saved=[text])))
    np.testing.assert_array_equal(back.nets, nets, strict=True)
    assert (back.faults, back.saved) == ([fault], [text])


def test_only_listed_classes_pass():
    with pytest.raises(TypeError, match="not portable"):
        encode(Rules())
    fault = encode(Fault(player="", hand=1, kind="exit", message=""))
    for data in (fault.replace(b"Fault", b"Rules"), pickle.dumps(Rules())):
        with pytest.raises(ValueError):  # noqa: PT011
            decode(data)


@given(st.integers(0, 150), st.integers(0, 255))
def test_damage_raises_nothing_but_value_error(at, byte):
    data = bytearray(encode(Sitting(index=1, nets=np.eye(2, dtype=np.int64), faults=[np.eye(2)])))
    data[at % len(data)] = byte
    with suppress(ValueError):
        decode(bytes(data))


FIRST_RELEASE = {
    "Sitting": "index nets luck stated decisions equities faults fault_counts disqualified saved",
    "Luck": "all_ins columns boards",
    "Fault": "player hand kind message spot",
    "Stated": "witnesses ranges dice stakes",
    "Witness": "player use drift",
    "PolicyUse": "player method used reason hand",
    "RangePart": "hidden luck",
    "DicePart": "hidden chooser columns",
    "Outcome": "game hands finish winnings disqualified costly faults saved",
    "GameFault": "player hand kind message spot game",
    "Meeting": "fixture won trials faults fault_counts forfeit saved",
    "Fixture": "sitting players",
    "LeagueFault": "player hand kind message spot opponent game",
}


@pytest.mark.parametrize(("name", "fields"), FIRST_RELEASE.items())
def test_the_records_of_the_first_release_keep_their_stored_names(name, fields):
    assert feltwork.league  # loading it makes its records portable
    stored = dict.fromkeys(fields.split(), 0)
    written = encode(decode(msgpack.packb(msgpack.ExtType(1, msgpack.packb([name, stored])))))
    name_now, stored_now = msgpack.unpackb(msgpack.unpackb(written).data)
    assert name_now == name
    assert stored.items() <= stored_now.items()
