import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.enums import CallStatus, Cause, ResponseType
from assistant.functions.specs import StoredArgument
from intents.enums import DataType, ParameterType
from realms.models import Generated, Realm
from realms.text.translations import localize
from security.models import Activity


class Function(Generated):
    """A declared function, as operators may reword, restrict or disable it."""

    name = models.CharField(_("name"), max_length=64, unique=True)
    title = models.JSONField(_("title"))
    description = models.JSONField(_("description"), default=str, blank=True)
    examples = models.JSONField(_("examples"), default=list, blank=True)
    is_enabled = models.BooleanField(_("enabled"), default=True)
    permission = models.CharField(_("permission"), max_length=255)
    activity = models.ForeignKey(
        Activity,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="functions",
        verbose_name=_("activity"),
        help_text=_("Needed on top of the permission."),
    )
    ask_for_confirmation = models.BooleanField(_("ask for confirmation"), default=True)

    class Meta:
        verbose_name = _("function")
        verbose_name_plural = _("functions")
        ordering = ("name",)
        default_permissions = ("view", "change", "delete")

    def __str__(self) -> str:
        return localize(self.title) if self.title else self.name


class FunctionParameter(models.Model):
    function = models.ForeignKey(Function, models.CASCADE, related_name="parameters")
    name = models.CharField(_("name"), max_length=255)
    label = models.JSONField(_("label"), default=str, blank=True, help_text=_("The name as a user would say it."))
    synonyms = models.JSONField(_("synonyms"), default=list, blank=True)
    description = models.JSONField(_("description"), default=str, blank=True)
    parameter_type = models.CharField(_("parameter type"), max_length=20, choices=ParameterType)
    data_type = models.CharField(_("data type"), max_length=10, choices=DataType)
    required = models.BooleanField(_("required"), default=False)
    is_collection = models.BooleanField(_("collection"), default=False, db_default=False)
    realm = models.ForeignKey(
        Realm, models.PROTECT, null=True, blank=True, related_name="function_parameters", verbose_name=_("realm")
    )
    permission = models.CharField(_("permission"), max_length=255, blank=True)

    class Meta:
        verbose_name = _("parameter")
        verbose_name_plural = _("parameters")
        ordering = ("id",)
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["function", "name"], name="usher_unique_function_parameter")]

    def __str__(self) -> str:
        return self.name


class FunctionOption(models.Model):
    function = models.ForeignKey(Function, models.CASCADE, related_name="confirm_options")
    code = models.CharField(_("code"), max_length=64)
    caption = models.JSONField(_("caption"))
    style_is_primary = models.BooleanField(_("primary"), default=False)

    class Meta:
        verbose_name = _("confirm option")
        verbose_name_plural = _("confirm options")
        ordering = ("id",)
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["function", "code"], name="usher_unique_confirm_option")]

    def __str__(self) -> str:
        return self.code


class ChangeRule(models.Model):
    """An operator's limit on one kind of change by sentence. With no rule, the admin's own permissions decide."""

    target = models.CharField(_("change"), max_length=255, unique=True)
    """See `changes.rules.target_of`."""
    is_enabled = models.BooleanField(_("enabled"), default=True)
    activity = models.ForeignKey(
        Activity,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="change_rules",
        verbose_name=_("activity"),
        help_text=_("Needed on top of what the admin asks for."),
    )
    runs_in_browser = models.BooleanField(
        _("runs in the browser"),
        default=False,
        help_text=_("For an action that answers with a page or a file, and must not be tried on the server first."),
    )

    class Meta:
        verbose_name = _("change rule")
        verbose_name_plural = _("change rules")
        ordering = ("target",)

    def __str__(self) -> str:
        return self.target


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    tenant = models.TextField(blank=True)
    title = models.TextField()
    """Its first message."""
    turn_count = models.PositiveIntegerField(default=0)
    memory = models.JSONField(default=dict)
    """A `conversations.memory.Memory`."""
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")
        default_permissions = ()
        indexes = [models.Index(fields=["user", "tenant", "-updated_at"], name="usher_own_conversations")]

    def __str__(self) -> str:
        # The admin shows this to whoever deletes the user, so it quotes nothing.
        return str(self.pk)


class Turn(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    """Her message. A turn that follows up on a call has none."""
    reply = models.TextField(blank=True)
    url = models.TextField(blank=True)
    row_count = models.PositiveBigIntegerField(null=True)
    query = models.JSONField(null=True)
    """That of its answer, which is computed anew for display. No figure is stored."""
    interpreter = models.CharField(max_length=50, default="local")
    model_steps = models.TextField(blank=True, default="", db_default="")
    """See `conversations.steps`. It is text, since `jsonb` cannot hold every string that a model may write."""
    idempotency_key = models.CharField(max_length=255, blank=True, default="", db_default="")
    fingerprint = models.CharField(max_length=64, blank=True, default="", db_default="")
    """Of the request that brought the idempotency key."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["conversation", "number"], name="usher_unique_turn")]
        indexes = [
            models.Index(fields=["idempotency_key"], condition=~models.Q(idempotency_key=""), name="usher_turn_keys")
        ]

    def __str__(self) -> str:
        return f"{self.conversation_id} #{self.number}"


class FunctionCall(models.Model):
    """A parked call, and then its entry in the audit trail. It outlives its function, conversation and user."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(_("function"), max_length=64)
    title = models.TextField(_("title"))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    username = models.TextField(_("user"))
    tenant = models.TextField(_("tenant"), blank=True)
    language = models.CharField(max_length=35)
    arguments = models.JSONField(_("arguments"), default=list)
    confirm_options = models.JSONField(default=list)
    """The developer's own buttons, as they were offered."""
    change = models.JSONField(null=True)
    """A `changes.plans.Plan`, where the call goes through the admin and not to a function."""
    change_rows = models.JSONField(null=True)
    """Its `PlannedRow`s, kept while it is parked or can be undone."""
    status = models.CharField(_("status"), max_length=30, choices=CallStatus, default=CallStatus.AWAITING_CONFIRMATION)
    cause = models.CharField(_("cause"), max_length=20, choices=Cause, blank=True)
    option = models.CharField(_("button"), max_length=64, blank=True)
    response_type = models.CharField(_("response type"), max_length=30, choices=ResponseType, blank=True)
    message = models.TextField(_("response"), blank=True)
    url = models.TextField(_("link"), blank=True, default="", db_default="")
    link_text = models.TextField(blank=True, default="", db_default="")
    idempotency_key = models.CharField(_("idempotency key"), max_length=255, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True)
    """Of the request that brought the idempotency key."""
    turn = models.ForeignKey(Turn, models.SET_NULL, null=True, related_name="calls")
    follow_up = models.ForeignKey(Turn, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("requested at"), default=timezone.now, db_index=True)
    expires_at = models.DateTimeField(_("expires at"), null=True)
    """Null for a call that needed no confirmation."""
    settled_at = models.DateTimeField(_("settled at"), null=True)

    class Meta:
        verbose_name = _("function call")
        verbose_name_plural = _("function calls")
        ordering = ("created_at",)
        default_permissions = ("view",)
        indexes = [
            models.Index(
                fields=["expires_at"],
                condition=models.Q(status=CallStatus.AWAITING_CONFIRMATION),
                name="usher_parked_calls",
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "tenant", "idempotency_key"],
                condition=~models.Q(idempotency_key=""),
                name="usher_unique_idempotency_key",
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_parked(self) -> bool:
        return self.status == CallStatus.AWAITING_CONFIRMATION

    @property
    def current_status(self) -> CallStatus:
        """A call expires on time, whether or not anything has written that down."""
        is_overdue = self.is_parked and self.expires_at and self.expires_at <= timezone.now()
        return CallStatus.EXPIRED if is_overdue else CallStatus(self.status)

    @property
    def stored_arguments(self) -> list[StoredArgument]:
        return [StoredArgument.model_validate(argument) for argument in self.arguments]
