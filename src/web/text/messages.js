// The words of messages and reports.

export const en = {
  messages: 'Messages',
  'messages.unread': 'Messages: {n} unread',
  'messages.none': 'No messages yet. Only you, your opponent and the server’s operator can read them.',
  'messages.text': 'Your message',
  'messages.send': 'Send',
  report: 'Report this player',
  'report.title': 'Report {name}',
  'report.help': 'The server’s operator reads this. The player is not told.',
  'report.text': 'What happened?',
  'report.send': 'Send the report',
  'report.sent': 'Your report was sent.',
};

/** @type {typeof en} */
export const ru = {
  messages: 'Сообщения',
  'messages.unread': 'Сообщения, непрочитанных: {n}',
  'messages.none': 'Сообщений пока нет. Их видите только вы, соперник и администратор сервера.',
  'messages.text': 'Ваше сообщение',
  'messages.send': 'Отправить',
  report: 'Пожаловаться на игрока',
  'report.title': 'Жалоба: {name}',
  'report.help': 'Жалобу прочитает администратор сервера. Игрок о ней не узнает.',
  'report.text': 'Что произошло?',
  'report.send': 'Отправить жалобу',
  'report.sent': 'Жалоба отправлена.',
};
