"""Prints the commands, options, settings, routes and deployments of whichever Hopper it can import."""

import importlib
import inspect
import json
import pkgutil
import sys
from pathlib import Path

import typer.main
import yaml

from hopper.cli import app
from hopper.web.app import create_app


def commands(command, path):
    yield f"command {path}"
    for parameter in command.params:
        if parameter.param_type_name == "option":
            yield from (f"option {path} {name}" for name in (*parameter.opts, *parameter.secondary_opts))
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def settings_class():
    package = importlib.import_module("hopper")
    at_the_top = any(module.name == "settings" for module in pkgutil.iter_modules(package.__path__))
    return importlib.import_module("hopper." + ("settings" if at_the_top else "core.settings")).Settings


def routes(settings):
    document = create_app(settings, console=False).openapi()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"route {method} {path}"
            yield from (f"parameter {path} {parameter['name']}" for parameter in operation.get("parameters", ()))
    for name, schema in document["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in schema.get("properties", ()))


def deployments(file):
    for deployment in yaml.safe_load(file.read_text())["deployments"]:
        module, _, function = deployment["entrypoint"].partition(":")
        flow = getattr(importlib.import_module(module), function)
        yield (name := f"deployment {flow.name}/{deployment['name']}")
        yield from (f"{name} {parameter}" for parameter in inspect.signature(flow.fn).parameters)


if __name__ == "__main__":
    Settings = settings_class()
    names = [
        *commands(typer.main.get_command(app), "hopper"),
        *(f"setting {name}" for name in Settings.model_fields),
        *routes(Settings()),
        *deployments(Path(sys.argv[1])),
    ]
    print(json.dumps(names))
