"""Editors and `?` read signatures, which evaluates their annotations."""

import inspect
from functools import cached_property
from importlib import import_module
from pkgutil import walk_packages

import w2v_viz


def function_in(member):
    if isinstance(member, property):
        return member.fget
    if isinstance(member, cached_property):
        return member.func
    return member.__func__ if isinstance(member, classmethod | staticmethod) else member


def test_every_signature_can_be_read():
    found = walk_packages(w2v_viz.__path__, "w2v_viz.")
    modules = [import_module(name) for _, name, _ in found if not name.endswith("__main__")]
    classes = [own for module in modules for _, own in inspect.getmembers(module, inspect.isclass)]
    signatures = {
        function: inspect.signature(function)
        for owner in modules + classes
        for function in map(function_in, list(vars(owner).values()))
        if inspect.isfunction(function) and function.__module__.startswith("w2v_viz")
    }
    assert signatures[w2v_viz.Model.inspect].return_annotation == "Stepper"
