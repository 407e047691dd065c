import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_is_told_of_every_package_and_page_file():
    """The tests run on an editable install, which would hide what a wheel leaves out."""
    told = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    for package, folder in told["package-dir"].items():
        for file in (ROOT / folder).rglob("[!.]*.*"):
            inside = file.relative_to(ROOT / folder).parent.parts
            if "__pycache__" not in inside:
                assert ".".join([package, *inside]) in told["packages"], file
                assert f"*{file.suffix}" in ["*.py", *told["package-data"]["*"]], file
