"""GraphiQL for staff: Strawberry's page, taught the host's CSRF token."""

from django.conf import settings
from django.http import HttpHeaders, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.html import json_script
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_protect
from strawberry.http.ides import get_graphql_ide_html

from security.api.refusals import refusal_response
from security.caller import Caller
from security.errors import Code, UsherError

# The page looks for a cookie of the default name, which a host may rename, hide or keep in the session.
_CSRF_SCRIPT = """<script>{
  const { header, token } = JSON.parse(document.getElementById("usher-csrf").textContent);
  const send = window.fetch;
  window.fetch = (...args) => {
    const request = new Request(...args);
    if (new URL(request.url).origin === location.origin) request.headers.set(header, token);
    return send(request);
  };
}</script>"""


@csrf_protect
def graphiql(request: HttpRequest) -> HttpResponse:
    caller = Caller.of(request)
    message = _("Sign in as a member of staff to use GraphiQL.")
    if not caller.is_signed_in:
        return refusal_response(UsherError(Code.UNAUTHENTICATED, message), 401)
    if not getattr(caller.user, "is_staff", False):
        return refusal_response(UsherError(Code.FORBIDDEN, message), 403)
    csrf = {"header": HttpHeaders.parse_header_name(settings.CSRF_HEADER_NAME), "token": get_token(request)}
    page = get_graphql_ide_html("graphiql")
    return HttpResponse(page.replace("</head>", f"{json_script(csrf, 'usher-csrf')}{_CSRF_SCRIPT}</head>", 1))
