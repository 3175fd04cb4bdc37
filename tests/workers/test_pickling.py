import pickle

from helpers import write_bot

from feltwork import Bot
from feltwork.entrants.specs import one_entrant
from feltwork.workers.pickling import pickled


def test_code_keeps_the_name_of_its_file(tmp_path):
    class Local(Bot):
        def act(self, view):
            return view.call()

    file = write_bot(tmp_path, "pass")
    entrant, act = pickle.loads(pickled((one_entrant(file), Local.act)))
    assert entrant.source.code.co_filename == str(file)
    assert act.__code__.co_filename == __file__
