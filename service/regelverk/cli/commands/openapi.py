import click

from regelverk.api.openapi.jvm import for_the_jvm
from regelverk.api.routes.schema import document


@click.command()
@click.option("--jvm", is_flag=True, help="In the simpler shapes that openapi-generator needs for Java and Kotlin.")
def command(jvm: bool) -> None:
    """Print the OpenAPI document."""
    click.echo(for_the_jvm(document()) if jvm else document(), nl=False)
