"""10 Million A.D., a story game for an MC and three to five players."""

from tablewright.games.ten_million_ad.game import TenMillionAD

__all__ = ["TenMillionAD"]
