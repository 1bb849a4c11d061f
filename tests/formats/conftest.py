import pytest

from sketch_analyzer import SketchError, read_sketches


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes under a name, and gives the path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def refusal(save):
    """The error that reading this content gives, once checked to be one line that names the file."""

    def refusal(name, content):
        path = save(name, content)
        with pytest.raises(SketchError) as caught:
            read_sketches(path)
        message = str(caught.value)
        assert message.startswith(str(path))
        assert len(message.splitlines()) == 1
        return message.removeprefix(str(path))

    return refusal
