from armies.admin import entries, troops

__all__ = ["entries", "troops"]
