import inspect
import re

import pytest

import simkit
import simkit.kit
import simkit.testing

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (simkit, simkit.kit, simkit.testing)
    for name in module.__all__
    if callable(getattr(module, name))
}


@pytest.mark.parametrize("name", PUBLIC)
def test_everything_public_says_what_each_argument_is(name):
    public = PUBLIC[name]
    assert public.__doc__
    if inspect.isfunction(public) or ("__init__" in vars(public) and not issubclass(public, Exception)):
        explained = re.findall(r"`(\w+)`|^ +\**([\w, ]+):", public.__doc__, re.MULTILINE)
        names = set(re.findall(r"\w+", str(explained)))
        assert set(inspect.signature(public).parameters) <= names
