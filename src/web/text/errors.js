// The words of the server's refusals.

export const en = {
  'error.unknown': 'Something went wrong.',
  'error.not_found': 'No such match or player. It may be private, or its seat already taken.',
  'error.unauthenticated': 'Please sign in again.',
  'error.forbidden': 'That is not allowed: {detail}.',
  'error.not_invited': 'This match is meant for someone else.',
  'error.name_taken': 'That name, or one that looks like it, is taken.',
  'error.match_not_open': 'This match is no longer open.',
  'error.not_your_turn': 'It is not your turn.',
  'error.limit_reached': 'A limit was reached: {detail}.',
  'error.rate_limited': 'Too many requests. Try again in a little while.',
  'error.too_large': 'That file is too large.',
  'error.unreadable_match_file': 'That file cannot be read: {detail}',
  'invalid.name':
    'A name is 2 to 30 letters of one alphabet, digits, dots, dashes or underscores, and not a reserved one.',
  'invalid.opponent': 'There is no such player to play against.',
  'invalid.player': 'There is no such player.',
  'invalid.current_password': 'The current password is wrong.',
};

/** @type {typeof en} */
export const ru = {
  'error.unknown': 'Что-то пошло не так.',
  'error.not_found': 'Такого матча или игрока нет. Возможно, матч закрытый или место уже занято.',
  'error.unauthenticated': 'Пожалуйста, войдите снова.',
  'error.forbidden': 'Это запрещено: {detail}.',
  'error.not_invited': 'Этот матч предназначен другому игроку.',
  'error.name_taken': 'Это имя или очень похожее на него занято.',
  'error.match_not_open': 'В этот матч уже не войти.',
  'error.not_your_turn': 'Сейчас не ваш ход.',
  'error.limit_reached': 'Достигнут предел: {detail}.',
  'error.rate_limited': 'Слишком много запросов. Попробуйте чуть позже.',
  'error.too_large': 'Файл слишком большой.',
  'error.unreadable_match_file': 'Не удалось прочитать файл: {detail}',
  'invalid.name':
    'Имя — от 2 до 30 букв одного алфавита, цифр, точек, дефисов или подчёркиваний; служебные имена заняты.',
  'invalid.opponent': 'Такого соперника нет.',
  'invalid.player': 'Такого игрока нет.',
  'invalid.current_password': 'Текущий пароль неверен.',
};
