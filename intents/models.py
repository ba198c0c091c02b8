from django.conf import settings
from django.contrib.postgres.indexes import HashIndex
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from intents.enums import DataType, Operator, ParameterType, TermKind
from intents.index.storage import EmbeddingField
from intents.metadata.specs import ProfileSpec
from realms.models import Generated, Realm
from realms.text.translations import localize
from security.models import Activity, FormerPermissions

_DEFAULT_PROFILE = ProfileSpec()


class IntentResolver(Generated):
    """A page that a sentence can lead to."""

    name = models.CharField(_("name"), max_length=255, unique=True)
    title = models.JSONField(_("title"))
    description = models.JSONField(_("description"), default=str, blank=True)
    examples = models.JSONField(_("examples"), default=list, blank=True)
    nouns = models.JSONField(
        _("nouns"),
        default=list,
        blank=True,
        help_text=_("What the page's records are called: the singular, the plural, then any other names."),
    )
    index_notes = models.JSONField(
        _("index notes"),
        default=str,
        blank=True,
        help_text=_("Matched like the description, but never shown to users."),
    )
    program = models.CharField(_("program"), max_length=255)
    object_name = models.CharField(
        _("object name"),
        max_length=255,
        help_text=_("What the program opens: site:app_label.model, a named route, or a URL template."),
    )
    constants = models.JSONField(_("constants"), default=dict, blank=True)
    activity = models.ForeignKey(
        Activity, models.PROTECT, null=True, blank=True, related_name="resolvers", verbose_name=_("activity")
    )
    permission = models.CharField(
        _("permission"), max_length=255, blank=True, help_text=_("A Django permission, as app_label.codename.")
    )
    is_open = models.BooleanField(
        _("open to every signed-in user"),
        default=False,
        help_text=_("With no activity, no permission and this unticked, nobody has access."),
    )

    class Meta:
        verbose_name = _("intent resolver")
        verbose_name_plural = _("intent resolvers")
        ordering = ("name",)
        permissions = (
            ("reindex_resolvers", "Can reindex resolvers"),
            ("download_rows", "Can download answers and lists as CSV"),
        )

    def __str__(self) -> str:
        return localize(self.title) if self.title else self.name


class Playground(IntentResolver):
    """Gives the playground its place in the admin's menu."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("playground")
        default_permissions = ()


def _equals_only() -> list[str]:
    return [Operator.EQUALS.value]


class Parameter(FormerPermissions, models.Model):
    resolver = models.ForeignKey(IntentResolver, models.CASCADE, related_name="parameters")
    name = models.CharField(_("name"), max_length=255)
    label = models.JSONField(_("label"), default=str, blank=True, help_text=_("The name as a user would say it."))
    synonyms = models.JSONField(_("synonyms"), default=list, blank=True)
    description = models.JSONField(_("description"), default=str, blank=True)
    parameter_type = models.CharField(_("parameter type"), max_length=20, choices=ParameterType)
    data_type = models.CharField(_("data type"), max_length=10, choices=DataType, default=DataType.CHARACTER)
    is_collection = models.BooleanField(_("collection"), default=False)
    required = models.BooleanField(_("required"), default=False)
    realm = models.ForeignKey(
        Realm, models.PROTECT, null=True, blank=True, related_name="parameters", verbose_name=_("realm")
    )
    field_path = models.CharField(_("field path"), max_length=255, blank=True)
    operators = models.JSONField(_("operators"), default=_equals_only)
    unit = models.CharField(_("unit"), max_length=255, blank=True, help_text=_("In English, such as minute or byte."))
    permission = models.CharField(
        _("permission"), max_length=255, blank=True, help_text=_("Needed on the chosen row. By default, to view it.")
    )

    class Meta:
        verbose_name = _("parameter")
        verbose_name_plural = _("parameters")
        ordering = ("id",)
        default_permissions = ()  # Its resolver's decide.
        constraints = [models.UniqueConstraint(fields=["resolver", "name"], name="usher_unique_parameter")]

    def __str__(self) -> str:
        return self.name


class Term(models.Model):
    """A word of the company's. `TermSpec` describes the columns."""

    words = models.CharField(_("words"), max_length=255)
    kind = models.CharField(_("kind"), max_length=20, choices=TermKind)
    target = models.CharField(_("model or resolver"), max_length=255)
    field = models.CharField(_("field"), max_length=255, blank=True)
    value = models.CharField(_("value"), max_length=255, blank=True)
    definition = models.TextField(_("definition"), blank=True)
    query = models.JSONField(_("query"), null=True, blank=True)
    tenant = models.CharField(_("tenant"), max_length=255, blank=True)
    is_active = models.BooleanField(_("in use"), default=True)

    class Meta:
        verbose_name = _("term")
        verbose_name_plural = _("vocabulary")
        ordering = ("words", "id")
        constraints = [models.UniqueConstraint("tenant", Lower("words"), "target", name="usher_unique_term")]

    def __str__(self) -> str:
        return self.words


class SearchProfile(models.Model):
    """An embedding model with its thresholds. While none is active, the built-in default applies."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    is_active = models.BooleanField(
        _("active"), default=False, help_text=_("Another model takes over at the next reindex.")
    )
    provider = models.CharField(_("provider"), max_length=50, default=_DEFAULT_PROFILE.provider)
    model = models.CharField(
        _("model"), max_length=255, default=_DEFAULT_PROFILE.model, help_text=_("A model's name, or its folder.")
    )
    shortlist_size = models.PositiveSmallIntegerField(
        _("shortlist size"),
        default=_DEFAULT_PROFILE.shortlist_size,
        validators=[MinValueValidator(1), MaxValueValidator(50)],
    )
    match_threshold = models.FloatField(
        _("match threshold"), default=_DEFAULT_PROFILE.match_threshold, help_text=_("Below this score nothing fits.")
    )
    sure_threshold = models.FloatField(
        _("sure threshold"), default=_DEFAULT_PROFILE.sure_threshold, help_text=_("Below this score the user is asked.")
    )
    margin = models.FloatField(
        _("margin"), default=_DEFAULT_PROFILE.margin, help_text=_("How far the best must lead the runner-up.")
    )
    synonym_threshold = models.FloatField(
        _("synonym threshold"),
        default=_DEFAULT_PROFILE.synonym_threshold,
        help_text=_("The similarity from which one word stands for another."),
    )

    class Meta:
        verbose_name = _("search profile")
        verbose_name_plural = _("search profiles")
        ordering = ("name",)
        constraints = [
            models.UniqueConstraint(
                fields=["is_active"],
                condition=models.Q(is_active=True),
                name="usher_one_active_profile",
                violation_error_message=_("Another profile is active. Deactivate it first."),
            )
        ]

    def __str__(self) -> str:
        return self.name


class Index(models.Model):
    """One row, which says how the phrases were embedded."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    profile = models.JSONField()
    built_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Index of {self.built_at}"


class GenerationChoice(models.Model):
    """One row, which says what generation was last asked to read."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    labels = models.JSONField(default=list)
    everything = models.BooleanField(default=False)
    username = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "--all" if self.everything else " ".join(self.labels)


class Phrase(models.Model):
    # By name, because resolvers of other apps join the index too.
    resolver = models.CharField(max_length=255, db_index=True)
    text = models.TextField()
    encoder = models.TextField()
    # No approximate index: it would filter by permission after its scan, and lose most of the permitted rows.
    embedding = EmbeddingField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.text


class Outcome(models.TextChoices):
    RESOLVED = "resolved", _("Resolved")
    PARTIAL = "partial", _("Partly applied")
    NEEDS_INPUT = "needs_input", _("Needed input")
    AMBIGUOUS = "ambiguous", _("Ambiguous")
    NO_MATCH = "no_match", _("No match")


class LoggedRequest(models.Model):
    """What someone typed, and what came of it. It holds no key, link or stored description."""

    created_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    # A cascade would list her sentences on the page that deletes her, and demand the log's permission there.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        db_constraint=False,
        db_index=False,
        related_name="+",
        verbose_name=_("user"),
    )
    tenant = models.TextField(_("tenant"), blank=True)
    text = models.TextField(_("sentence"))
    masked_text = models.TextField(_("sentence without its values"), blank=True)
    language = models.CharField(_("language"), max_length=35)
    outcome = models.CharField(_("outcome"), max_length=20, choices=Outcome)
    # By name, so that the entry outlives the resolver.
    resolver = models.CharField(_("resolver"), max_length=255, blank=True)
    confidence = models.FloatField(_("confidence"), default=0)
    not_applied = models.TextField(_("not applied"), blank=True)
    is_follow_up = models.BooleanField(default=False, db_default=False)
    """Its meaning rested on the page that she was on, or on her conversation."""
    milliseconds = models.PositiveIntegerField(_("milliseconds"), default=0)
    interpreter = models.CharField(_("interpreter"), max_length=50)
    prompt_tokens = models.PositiveIntegerField(_("prompt tokens"), default=0)
    completion_tokens = models.PositiveIntegerField(_("completion tokens"), default=0)
    model_milliseconds = models.PositiveIntegerField(_("model milliseconds"), default=0)
    is_learned = models.BooleanField(_("taught"), default=False)

    class Meta:
        verbose_name = _("logged request")
        verbose_name_plural = _("request log")
        ordering = ("-id",)
        default_permissions = ("view", "delete")
        indexes = [
            models.Index(fields=["user", "-id"], name="usher_log_user"),
            HashIndex(fields=["text"], name="usher_log_text"),
        ]

    def __str__(self) -> str:
        return self.text


class UnansweredRequest(LoggedRequest):
    """Gives the unanswered view its place in the admin's menu."""

    class Meta:
        proxy = True
        verbose_name = _("unanswered request")
        verbose_name_plural = _("unanswered requests")
        default_permissions = ()
