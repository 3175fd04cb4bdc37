import pytest
from phh_helpers import Scratch


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("phh"))
