"""What scikit-learn asks of an estimator. Its own base class would take a second to import."""

from collections.abc import Mapping
from inspect import Parameter, signature
from numbers import Integral
from typing import Any, Self

from sketch_analyzer.errors import SketchError, check_choice


class Estimator:
    """A subclass keeps each argument of its constructor, unchanged, in an attribute of the same name."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name. `deep` changes nothing, as none of them is an estimator."""
        return {name: getattr(self, name) for name in self._parameters()}

    def set_params(self, **params: Any) -> Self:
        """Changes some of the constructor's arguments, and forgets all that was learned."""
        for name in params:
            check_choice("parameter", name, tuple(self._parameters()))
        self.__dict__ = vars(type(self)(**self.get_params() | params))
        return self

    def __repr__(self) -> str:
        parameters = self._parameters()
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if value != parameters[name].default
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags(None, TargetTags(required=False), input_tags=InputTags(two_d_array=False))

    @classmethod
    def _parameters(cls) -> Mapping[str, Parameter]:
        return signature(cls).parameters


def check_seed(random_state: object) -> None:
    """Refuses a `random_state` that cannot seed a generator."""
    if not (random_state is None or (isinstance(random_state, Integral) and int(random_state) >= 0)):
        raise SketchError(f"random_state must be a whole number from 0 up, or None, not {random_state!r}")
