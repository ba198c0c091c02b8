"""The admin pages of functions, change rules and the audit trail. Conversations are private, and have none."""

from assistant.admin.calls import FunctionCallAdmin
from assistant.admin.changes import ChangeRuleAdmin
from assistant.admin.functions import FunctionAdmin

__all__ = ["ChangeRuleAdmin", "FunctionAdmin", "FunctionCallAdmin"]
