import inspect

import pytest

import sketch_analyzer


def public_callables():
    for name in sketch_analyzer.__all__:
        value = getattr(sketch_analyzer, name)
        yield pytest.param(value, id=name)
        if inspect.isclass(value) and not issubclass(value, Exception):
            for member, method in inspect.getmembers(value, lambda m: callable(m) or isinstance(m, property)):
                if not member.startswith("_"):
                    yield pytest.param(method, id=f"{name}.{member}")


@pytest.mark.parametrize("public", list(public_callables()))
def test_help_explains_every_public_name(public):
    assert inspect.getdoc(public)
