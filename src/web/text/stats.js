// The words of the statistics page.

export const en = {
  'stats.results': 'Results',
  'stats.empty': 'Results appear here once a match against a bot or a person is finished.',
  'stats.matches': 'Matches won–lost',
  'stats.share': 'Matches won',
  'stats.games': 'Games won–lost',
  'stats.gammons': 'Gammons won–lost',
  'stats.winning': 'Wins in a row',
  'stats.losing': 'Losses in a row',
  'stats.best': 'Best run of wins',
  'stats.rating': 'Rating',
  'stats.unrated': 'No rated matches yet.',
  'stats.dice': 'Dice',
  'stats.dice.help':
    '{n} {n|roll|rolls}. The dashed line is what fair dice give on average. Doubles: {doubles}, with about {expected} expected.',
  'stats.leaders': 'Leaders',
  'stats.played': '{n} {n|match|matches}',
  'stats.challenge': 'Challenge',
};

/** @type {typeof en} */
export const ru = {
  'stats.results': 'Результаты',
  'stats.empty': 'Результаты появятся после первого завершённого матча с ботом или человеком.',
  'stats.matches': 'Счёт по матчам',
  'stats.share': 'Доля побед',
  'stats.games': 'Счёт по партиям',
  'stats.gammons': 'Счёт по марсам',
  'stats.winning': 'Побед подряд',
  'stats.losing': 'Поражений подряд',
  'stats.best': 'Лучшая серия',
  'stats.rating': 'Рейтинг',
  'stats.unrated': 'Рейтинговых матчей пока нет.',
  'stats.dice': 'Кости',
  'stats.dice.help':
    '{n} {n|бросок|броска|бросков}. Пунктир — среднее для честных костей. Дублей: {doubles}, ожидалось около {expected}.',
  'stats.leaders': 'Лидеры',
  'stats.played': '{n} {n|матч|матча|матчей}',
  'stats.challenge': 'Вызвать',
};
