"""A CloudFormation template as plain data."""

import yaml


class _Loader(yaml.SafeLoader):
    """Reads a short form such as `!Ref Name` as `{"Ref": "Name"}`."""


def _intrinsic(loader, name, node):
    scalar = isinstance(node, yaml.ScalarNode)
    return {name: node.value if scalar else loader.construct_sequence(node, deep=True)}


_Loader.add_multi_constructor("!", _intrinsic)


def read_template(path):
    return yaml.load(path.read_text(), _Loader)


def functions(template):
    """Each function's properties, by the name of its folder."""
    return {
        name.removesuffix("Function").lower(): resource["Properties"]
        for name, resource in template["Resources"].items()
        if resource["Type"] == "AWS::Serverless::Function"
    }


def layers(template, function):
    shared, own = template["Globals"]["Function"], functions(template)[function]
    return [layer["Ref"] for layer in shared["Layers"] + own.get("Layers", [])]
