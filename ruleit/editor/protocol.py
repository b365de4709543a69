"""The life cycle that the language server protocol asks for, where pygls is looser."""

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest


class StrictProtocol(LanguageServerProtocol):
    """Before `initialize` and after `shutdown`, a request gets an error, where pygls would leave it waiting."""

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        if self._shutdown and method != types.EXIT:
            error = types.ResponseError(types.ErrorCodes.InvalidRequest, "the server has been shut down")
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            error = types.ResponseError(types.ErrorCodes.ServerNotInitialized, "send `initialize` first")
        else:
            super().handle_message(message)
            return
        if isinstance(message, RPCRequest):
            self._send_response(message.id, error=error)

    @property
    def exit_code(self) -> int:
        return 0 if self._shutdown else 1
