from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click

import benchmarks
from benchmarks.table import update_docs
from sketch_analyzer.threads import one_thread

MODULES = [module.name for module in iter_modules(benchmarks.__path__) if module.name != "__main__"]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("topics", nargs=-1, type=click.Choice(MODULES))
@click.option("--docs", is_flag=True, help="Also put the tables in docs/benchmarks.md.")
def main(data: Path, topics: tuple[str, ...], docs: bool) -> None:
    """Measure TOPICS, or everything, on the drawings in the folder DATA."""
    for topic in topics or MODULES:
        module = import_module(f"benchmarks.{topic}")
        if hasattr(module, "run"):
            with one_thread():
                module.run(data)
        for title in update_docs() if docs else ():
            click.echo(f'"{title}" is printed only: the page has no such title.', err=True)


if __name__ == "__main__":
    main()
