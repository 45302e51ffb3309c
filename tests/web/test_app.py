import asyncio
from contextlib import closing

from litestar.channels import ChannelsPlugin

from tablewright.hosting.storage import Storage
from tablewright.web.app import create_app
from tablewright.web.settings import Settings


def test_socket_that_closes_with_news_unread_is_let_go(tmp_path):
    async def scenario(channels):
        async with asyncio.timeout(10), channels, channels.start_subscription("table") as news:
            news.put_nowait(b"")

    with closing(Storage.in_folder(tmp_path)) as storage:
        asyncio.run(scenario(create_app(storage, Settings()).plugins.get(ChannelsPlugin)))
