"""The database's tables, as the latest migration leaves them."""

import sqlalchemy as sa

REVISION = "3"

metadata = sa.MetaData()
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.String(64), nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
)
steps = sa.Table(
    "steps",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("n", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("chapter", sa.Integer),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("command_key", sa.String(32)),
    sa.Column("command", sa.Text),
    sa.Column("happening", sa.Text, nullable=False),
    sa.Column("snapshot", sa.LargeBinary, nullable=False),
    sa.Index("steps_by_key", "table_id", "command_key", unique=True),
)
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("device", sa.String(32), primary_key=True),
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
)
pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
settings = sa.Table(
    "settings",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
# Begins the names of the settings that are people's own data, which backups carry.
SHELVED = "+"
# All that belongs to one table of play, beside its row in `tables`.
BELONGINGS = (steps, devices, pictures)
