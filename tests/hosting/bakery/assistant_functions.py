from bakery.models import Loaf

from assistant.functions import Call, ConfirmOption, Response, function


@function(
    permission="bakery.change_loaf",
    examples=["Bake another batch"],
    confirm_options=[ConfirmOption("bake", "Bake"), ConfirmOption("wait", "Wait")],
)
def bake(call: Call, loaf: Loaf) -> Response:
    """Bake a batch."""
    loaf.stock += 12
    loaf.save()
    return Response.to_user("Baked.")
