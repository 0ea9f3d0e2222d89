// The rules in brief, as headings and paragraphs. docs/rules.md has them in full.

/** @type {Record<'en' | 'ru', Record<string, [string, string][]>>} */
export const RULES = {
  en: {
    icelandic: [
      [
        'The aim',
        'Each side has six checkers, and both run anticlockwise round the board without end. Capture every enemy checker to win.',
      ],
      [
        'The dice',
        'Only 1s, 6s and doubles count. A 1 moves a checker one point, and a 6 six. A double gives two steps of its number, and 6-6 gives four. Any double earns another roll. If you can play, you must.',
      ],
      [
        'Capturing',
        'Stop on an enemy checker and it leaves the game. You may jump over anything, but may not stop on a checker of your own.',
      ],
      [
        'The last checker',
        'Your last checker jumps to the nearest empty corner, marked with a diamond, and keeps to the corners. A 1 takes it one corner on, and a 6 two. 1-1 and 6-6 give it a single step, and other doubles none.',
      ],
      [
        'The start',
        'Each side throws one die, and the higher plays both. Facing, the attacker starts on the runner’s heels and is the favourite. Diagonal is an even game.',
      ],
    ],
    icelandic_traditional: [
      [
        'The aim',
        'Each side has six checkers, and both run anticlockwise round the board without end. Stop on an enemy checker to capture it, and capture them all to win.',
      ],
      [
        'The dice',
        'Only 1s, 6s and doubles count. A double gives two steps of its number, and 6-6 gives four. Any double earns another roll. The lower opening die starts, and throws afresh.',
      ],
      [
        'Sliding',
        'A checker that would stop on one of its own slides on to the first empty point, capturing nothing on the way.',
      ],
      [
        'The hornaskella',
        'Your last checker moves by the corners, marked with diamonds: a 1 takes it to the next, and a 6 to the one after. 1-1 and 6-6 give it two steps. With an enemy checker on each side of it, it cannot be captured.',
      ],
    ],
    backgammon: [
      [
        'The aim',
        'Bring your fifteen checkers round to your home, points 1 to 6, and bear them off before your opponent does. The two sides travel in opposite directions.',
      ],
      [
        'Moving',
        'Each die moves one checker, and a double is played four times. You cannot stop on two or more enemy checkers. Use both dice if you can; if either but not both, the higher.',
      ],
      [
        'Hitting',
        'Stop on a lone enemy checker and it goes to the bar. Its owner must bring it back in, at the far end, before moving anything else.',
      ],
      [
        'Bearing off',
        'With all your checkers home, a die takes one off the point of its number. A die above your highest point takes one from that point.',
      ],
      [
        'Scoring',
        'A win is 1 point. A gammon, when the loser has borne off nothing, is 2. A backgammon, when the loser also has a checker on the bar or in your home, is 3.',
      ],
      [
        'The cube',
        'Before rolling you may double the stakes. Your opponent drops, losing the old stake, or takes, and alone may double next. Nobody doubles in the Crawford game, just after a side first gets within a point of the match.',
      ],
    ],
    long_nardy: [
      [
        'The aim',
        'All fifteen checkers start on your head, point 24. Both sides travel anticlockwise. Bring yours home, to points 1 to 6, and bear them off first.',
      ],
      [
        'Moving',
        'Each die moves one checker, and a double is played four times. Nothing is hit: one enemy checker closes a point. Use both dice if you can; if either but not both, the higher.',
      ],
      [
        'The head',
        'Only one checker may leave the head in a turn. While all fifteen are still there, 3-3, 4-4 and 6-6 let two leave.',
      ],
      [
        'Six in a row',
        'You may not hold six points in a row while every enemy checker has yet to pass them, even for a moment.',
      ],
      ['Scoring', 'A win, or oin, is 1 point. A mars, when the loser has borne off nothing, is 2.'],
    ],
  },
  ru: {
    icelandic: [
      [
        'Цель',
        'У каждого по шесть шашек, и все они без конца бегут по кругу против часовой стрелки. Побеждает тот, кто срубит все шашки соперника.',
      ],
      [
        'Кости',
        'Играют только единицы, шестёрки и дубли. Единица двигает шашку на один пункт, шестёрка — на шесть. Дубль даёт два шага, а 6-6 — четыре. После любого дубля бросают ещё раз. Если ход есть, он обязателен.',
      ],
      [
        'Взятие',
        'Встаньте на шашку соперника, и она выйдет из игры. Перепрыгивать можно через любые шашки, а вставать на свою нельзя.',
      ],
      [
        'Последняя шашка',
        'Последняя шашка прыгает в ближайший свободный угол (они отмечены ромбами) и дальше ходит только по углам: единица — на один угол, шестёрка — на два. 1-1 и 6-6 дают ей один шаг, остальные дубли — ни одного.',
      ],
      [
        'Начало',
        'Каждый бросает одну кость; у кого больше, тот играет обе. В расстановке «напротив» догоняющий стоит прямо за убегающим и имеет перевес. «По диагонали» шансы равны.',
      ],
    ],
    icelandic_traditional: [
      [
        'Цель',
        'У каждого по шесть шашек, и все они без конца бегут по кругу против часовой стрелки. Встаньте на шашку соперника, чтобы срубить её. Побеждает тот, кто срубит все.',
      ],
      [
        'Кости',
        'Играют только единицы, шестёрки и дубли. Дубль даёт два шага, а 6-6 — четыре. После любого дубля бросают ещё раз. Начинает тот, у кого выпало меньше, и бросает заново.',
      ],
      [
        'Скольжение',
        'Шашка, попавшая на свою, скользит вперёд до первого свободного пункта и никого по пути не рубит.',
      ],
      [
        'Хорнаскелла',
        'Последняя шашка ходит по углам (они отмечены ромбами): единица — до ближайшего, шестёрка — до следующего за ним. 1-1 и 6-6 дают ей два шага. Пока с обеих сторон от неё стоят шашки соперника, срубить её нельзя.',
      ],
    ],
    backgammon: [
      [
        'Цель',
        'Приведите пятнадцать шашек в свой дом (пункты 1–6) и снимите их с доски раньше соперника. Стороны движутся навстречу друг другу.',
      ],
      [
        'Ходы',
        'Каждая кость двигает одну шашку, дубль играется четыре раза. Нельзя вставать на пункт с двумя и более шашками соперника. Если можно, играйте обе кости; если лишь одну из двух — старшую.',
      ],
      [
        'Бой',
        'Одиночная шашка соперника, на которую вы встали, отправляется на бар. Пока она не вернётся на доску, другими ходить нельзя.',
      ],
      [
        'Снятие шашек',
        'Когда все шашки дома, кость снимает шашку с пункта своего номера. Если выпало больше старшего занятого пункта, шашку снимают с него.',
      ],
      [
        'Счёт',
        'Победа — 1 очко. Марс, когда соперник не снял ни одной шашки, — 2. Кокс, когда его шашка к тому же осталась на баре или в вашем доме, — 3.',
      ],
      [
        'Куб',
        'Перед броском можно удвоить ставку. Соперник либо пасует и проигрывает прежнюю, либо принимает, и тогда следующее удвоение за ним. В партии Кроуфорда, сразу после того как кому-то впервые осталось одно очко, удваивать нельзя.',
      ],
    ],
    long_nardy: [
      [
        'Цель',
        'Все пятнадцать шашек стоят на голове (пункт 24). Обе стороны идут против часовой стрелки. Приведите шашки в дом (пункты 1–6) и снимите их раньше соперника.',
      ],
      [
        'Ходы',
        'Каждая кость двигает одну шашку, дубль играется четыре раза. Шашки не бьют: пункт закрыт даже одной шашкой соперника. Если можно, играйте обе кости; если лишь одну из двух — старшую.',
      ],
      [
        'Голова',
        'За ход с головы берут только одну шашку. Пока там все пятнадцать, при 3-3, 4-4 и 6-6 можно взять две.',
      ],
      [
        'Шесть подряд',
        'Нельзя даже на миг занять шесть пунктов подряд, если ни одна шашка соперника их ещё не прошла.',
      ],
      ['Счёт', 'Победа (ойн) — 1 очко. Марс, когда соперник не снял ни одной шашки, — 2.'],
    ],
  },
};
