from server.cli.answers import answer as answer
from server.cli.commands.rooms import delete_room as delete_room
from server.cli.commands.rooms import list_rooms as list_rooms
from server.cli.commands.status import status as status
