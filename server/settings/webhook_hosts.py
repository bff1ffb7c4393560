"""The origins that posts may go to unless the operator lists others: the chat services' own."""

SERVICE_AT = {
    "https://hooks.slack.com": "slack",
    "https://*.cloud.mattermost.com": "mattermost",
    "https://discord.com": "discord",
    "https://*.discord.com": "discord",
    "https://discordapp.com": "discord",
    "https://chat.googleapis.com": "google_chat",
    "https://ntfy.sh": "ntfy",
}
