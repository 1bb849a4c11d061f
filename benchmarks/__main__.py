from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click
from threadpoolctl import threadpool_limits

import benchmarks

MODULES = [module.name for module in iter_modules(benchmarks.__path__) if module.name != "__main__"]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("topics", nargs=-1, type=click.Choice(MODULES))
def main(data: Path, topics: tuple[str, ...]) -> None:
    """Measure TOPICS, or everything, on the drawings in the folder DATA."""
    for topic in topics or MODULES:
        module = import_module(f"benchmarks.{topic}")
        if hasattr(module, "run"):
            with threadpool_limits(1):
                module.run(data)


if __name__ == "__main__":
    main()
