import click


@click.command()
def solution(): ...
