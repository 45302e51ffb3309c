"""Why a table says no, when it is not the game's rules."""


class Refused(Exception):
    code = "refused"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Stale(Refused):
    """The offer, or the edited field, changed since the sender last looked."""

    code = "stale"


class KeyReused(Refused):
    code = "key_reused"


class NoToken(Refused):
    code = "unauthorized"


class Forbidden(Refused):
    code = "forbidden"


class Missing(Refused):
    code = "not_found"


class Unavailable(Refused):
    """The database did not confirm the command. Sending it again with the same key is safe."""

    code = "unavailable"


class Broken(Refused):
    """A rule raised an error, and the step was rolled back."""

    code = "rule_failed"


class Away(Unavailable):
    """The database cannot be reached at all."""


class Crowded(Refused):
    """A limit on connections or requests has been reached. It is worth trying again after `seconds`."""

    code = "too_many_requests"

    def __init__(self, message: str, seconds: int = 5) -> None:
        super().__init__(message)
        self.seconds = seconds


class Full(Refused):
    """The server holds as many tables as it may."""

    code = "server_full"
