"""Stand-ins for the five chat services, on one loopback port. Each checks a request as its docs describe."""

import asyncio
import json

from aiohttp import web

SECRET = "s3cr3tT0k3n"
PATHS = {
    "slack": f"/services/T0001/B0002/{SECRET}",
    "mattermost": f"/hooks/{SECRET}",
    "discord": f"/api/webhooks/1234567890/{SECRET}",
    "google_chat": f"/v1/spaces/AAAA-b/messages?key=AIza&token={SECRET}%3D",
    "ntfy": f"/{SECRET}",
}
GONE = {
    "slack": (404, "no_service"),
    "mattermost": (400, '{"id": "web.incoming_webhook.invalid.app_error"}'),
    "discord": (404, '{"message": "Unknown Webhook", "code": 10015}'),
    "google_chat": (403, '{"error": {"status": "PERMISSION_DENIED"}}'),
    "ntfy": (403, '{"code": 40301, "error": "forbidden"}'),
}


class Services:
    def __init__(self):
        self.posts = []
        """The text and whole body of each post that was taken."""
        self.requests = 0
        self.instead = []
        """Handlers for the next requests."""
        self.closing = asyncio.Event()

    async def start(self, port=0):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        self.port = self._runner.addresses[0][1]
        self.origin = f"http://127.0.0.1:{self.port}"
        return self

    async def stop(self):
        self.closing.set()
        await self._runner.cleanup()

    def address(self, service):
        return self.origin + PATHS[service]

    @property
    def texts(self):
        return [text for text, _ in self.posts]

    def answer(self, status, text="", **headers):
        async def reply(_):
            return web.Response(status=status, text=text, headers=headers)

        self.instead.append(reply)

    async def _handle(self, request):
        self.requests += 1
        if self.instead:
            return await self.instead.pop(0)(request)
        if request.method != "POST" or request.content_type != "application/json":
            return web.Response(status=400, text="invalid_payload")
        body, path = json.loads(await request.read()), request.path
        if path in (PATHS["slack"], PATHS["mattermost"]):
            text, fits, reply = body.get("text"), len(body.get("text", "")) <= 16_383, web.Response(text="ok")
        elif path == f"/api/v10/webhooks/1234567890/{SECRET}":
            text, fits = body.get("content"), len(body.get("content", "")) <= 2000
            reply = web.json_response({"id": "1"}) if request.query.get("wait") else web.Response(status=204)
        elif path == "/v1/spaces/AAAA-b/messages" and request.query.get("token") == f"{SECRET}=":
            text, fits = body.get("text"), set(body) == {"text"} and len(body["text"]) <= 4096
            reply = web.json_response({"name": "spaces/AAAA-b/messages/1"})
        elif path == "/" and body.get("topic") == SECRET:
            text, fits = body.get("message"), len(body.get("message", "").encode()) <= 4096
            reply = web.json_response({"event": "message"})
        else:
            return web.Response(status=404)
        if not text or not fits:
            return web.Response(status=400, text="invalid_payload")
        self.posts.append((text, body))
        return reply
