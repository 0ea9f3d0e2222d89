// The rules in brief, as headings and paragraphs. docs/rules.md has them in full.

const en = {
  chase: [
    'The aim',
    'Each side has six checkers, and both run anticlockwise round the board without end. Capture every enemy checker to win the game, and one point.',
  ],
  layouts: [
    'The sides',
    'White is the attacker and Black the runner, though both move and capture alike. In the facing layout White starts on Black’s heels, and is the favourite. The diagonal layout is even, and rated matches use it.',
  ],
  opening: [
    'The start',
    'Each side throws one die, and a tie is thrown again. The side with the higher die goes first, and plays those two dice.',
  ],
  freshOpening: [
    'The start',
    'Each side throws one die, and a tie is thrown again. The side with the lower die goes first, and throws both dice afresh.',
  ],
  chaseDice: [
    'The dice',
    'Only 1s, 6s and doubles count. A 1 moves a checker one point, and a 6 six. A double gives two steps of its number, so 4-4 is four points twice; 6-6 gives four steps of six. Any double earns another roll, even if it could not be played.',
  ],
  compulsion: [
    'Using the roll',
    'You must make as many steps as you can, with one checker or several, in any order. If you could use either die but not both, use the higher. With no step to make, you pass.',
  ],
  capturing: [
    'Capturing',
    'End a step on an enemy checker and it leaves the game. You may jump over anything, but may not stop on a checker of your own. You need not choose a play that captures.',
  ],
  lastChecker: [
    'The last checker',
    'Your last checker keeps to the corners, marked with diamonds. If it is on one when it is left alone, it stays there. If not, it jumps at once to the nearest empty corner, forwards if two are as near. A 1 takes it one corner on, and a 6 two. 1-1 and 6-6 give it a single step, and other doubles none. It captures like any other.',
  ],
  sliding: [
    'Capturing and sliding',
    'End a step on an enemy checker and it leaves the game. You may jump over anything. A checker that would stop on one of its own slides on to the first empty point, capturing nothing on the way.',
  ],
  hornaskella: [
    'The hornaskella',
    'Your last checker stays where it is when it is left alone, and then moves by the corners, marked with diamonds: a 1 takes it to the next, and a 6 to the one after. 1-1 and 6-6 give it two steps, and other doubles none. While enemy checkers stand right before and behind it, nothing can capture it, not even those two.',
  ],
  race: [
    'The aim',
    'Bring your fifteen checkers round to your home, points 1 to 6, and bear them off before your opponent does. The two sides travel in opposite directions, and each counts the points from its own end.',
  ],
  moving: [
    'Moving',
    'Each die moves one checker by its number, and a double gives four such steps. You cannot stop on two or more enemy checkers.',
  ],
  hitting: [
    'Hitting',
    'Stop on a lone enemy checker and it goes to the bar. Its owner must bring it back in before moving anything else: on their point 24 with a 1, and so on to point 19 with a 6.',
  ],
  bearingOff: [
    'Bearing off',
    'With all your checkers home, a die may take one off the point of its number. A die above your highest occupied point takes one from that point. You may move within your home instead.',
  ],
  gammons: [
    'Scoring',
    'A win is 1 point. A gammon, when the loser has borne off nothing, is 2. A backgammon, when the loser also has a checker on the bar or in the winner’s home, is 3.',
  ],
  cube: [
    'The cube',
    'In a match with the cube, you may double the stakes before you roll, once the opening play is made. Your opponent drops, losing the old stake, or takes, and alone may double next. You cannot double when the present stake would win you the match. Nobody doubles in the Crawford game, which is the one game after a side first gets within a point of the match.',
  ],
  longRace: [
    'The aim',
    'All fifteen checkers start on your head, point 24. Both sides travel anticlockwise, and each counts the points from its own head. Bring yours home, to points 1 to 6, and bear them off first.',
  ],
  longMoving: [
    'Moving',
    'Each die moves one checker by its number, and a double gives four such steps. Nothing is hit: one enemy checker closes a point.',
  ],
  head: [
    'The head',
    'Only one checker may leave the head in a turn. If all fifteen are there as the turn begins, 3-3, 4-4 and 6-6 let two leave.',
  ],
  wall: [
    'Six in a row',
    'You may not hold six points in a row on your opponent’s way while all fifteen enemy checkers have yet to pass them, not even in the middle of a play.',
  ],
  mars: ['Scoring', 'A win, or oin, is 1 point. A mars, when the loser has borne off nothing, is 2.'],
  match: [
    'The match',
    'Games follow one another until a side has the agreed number of points. On your turn you may offer to resign a game; your opponent may refuse if there is more to win. Forfeiting, or running out of time, loses the whole match.',
  ],
};

/** @type {typeof en} */
const ru = {
  chase: [
    'Цель',
    'У каждого по шесть шашек, и все они без конца бегут по кругу против часовой стрелки. Кто срубит все шашки соперника, выигрывает партию и одно очко.',
  ],
  layouts: [
    'Стороны',
    'Белые догоняют, чёрные убегают, но ходят и рубят те и другие одинаково. В расстановке «напротив» белые стоят прямо за чёрными и имеют перевес. «По диагонали» шансы равны, и на рейтинг играют именно так.',
  ],
  opening: [
    'Начало',
    'Каждый бросает одну кость, при равенстве — заново. У кого выпало больше, тот ходит первым и играет эти две кости.',
  ],
  freshOpening: [
    'Начало',
    'Каждый бросает одну кость, при равенстве — заново. У кого выпало меньше, тот ходит первым и бросает обе кости ещё раз.',
  ],
  chaseDice: [
    'Кости',
    'Играют только единицы, шестёрки и дубли. Единица двигает шашку на один пункт, шестёрка — на шесть. Дубль даёт два шага, каждый на выпавшее число пунктов: 4-4 — это дважды по четыре. 6-6 даёт четыре шага по шесть. После любого дубля бросают ещё раз, даже если сыграть его не удалось.',
  ],
  compulsion: [
    'Полный ход',
    'Нужно сделать столько шагов, сколько возможно: одной шашкой или разными, в любом порядке. Если можно сыграть любую из костей, но не обе, играют старшую. Если шагов нет, ход пропускают.',
  ],
  capturing: [
    'Взятие',
    'Закончите шаг на шашке соперника, и она выйдет из игры. Перепрыгивать можно через любые шашки, а вставать на свою нельзя. Выбирать ход со взятием не обязательно.',
  ],
  lastChecker: [
    'Последняя шашка',
    'Последняя шашка ходит только по углам (они отмечены ромбами). Если она осталась одна, уже стоя в углу, то там и остаётся. Иначе она сразу прыгает в ближайший свободный угол, а из двух равных — в передний. Единица двигает её на один угол, шестёрка — на два. 1-1 и 6-6 дают ей один шаг, остальные дубли — ни одного. Рубит она как обычно.',
  ],
  sliding: [
    'Взятие и скольжение',
    'Закончите шаг на шашке соперника, и она выйдет из игры. Перепрыгивать можно через любые шашки. Шашка, попавшая на свою, скользит вперёд до первого свободного пункта и никого по пути не рубит.',
  ],
  hornaskella: [
    'Хорнаскелла',
    'Оставшись одна, шашка никуда не прыгает, но дальше ходит по углам (они отмечены ромбами): единица — до первого угла впереди, шестёрка — до второго. 1-1 и 6-6 дают ей два шага, остальные дубли — ни одного. Пока вплотную перед ней и за ней стоят шашки соперника, срубить её нельзя, даже ими самими.',
  ],
  race: [
    'Цель',
    'Приведите пятнадцать шашек в свой дом (пункты 1–6) и снимите их с доски раньше соперника. Стороны движутся навстречу друг другу, и каждая считает пункты со своего конца.',
  ],
  moving: [
    'Ходы',
    'Каждая кость двигает одну шашку на выпавшее число пунктов, а дубль даёт четыре таких шага. Нельзя вставать на пункт с двумя и более шашками соперника.',
  ],
  hitting: [
    'Бой',
    'Одиночная шашка соперника, на которую вы встали, отправляется на бар. Пока она не вернётся на доску, другими ходить нельзя. Единица вводит её на пункт 24 её владельца, и так далее до пункта 19 при шестёрке.',
  ],
  bearingOff: [
    'Снятие шашек',
    'Когда все шашки дома, костью можно снять шашку с пункта того же номера. Если выпало больше старшего занятого пункта, шашку снимают с него. Вместо снятия можно ходить внутри дома.',
  ],
  gammons: [
    'Счёт',
    'Победа — 1 очко. Марс, когда проигравший не снял ни одной шашки, — 2. Кокс, когда его шашка к тому же осталась на баре или в доме победителя, — 3.',
  ],
  cube: [
    'Куб',
    'В матче с кубом перед своим броском можно удвоить ставку, если первый ход партии уже сделан. Соперник либо пасует и проигрывает прежнюю ставку, либо принимает, и тогда следующее удвоение за ним. Нельзя удваивать, если для победы в матче вам хватает нынешней ставки. Никто не удваивает и в партии Кроуфорда — одной партии после того, как кому-то впервые осталось одно очко.',
  ],
  longRace: [
    'Цель',
    'Все пятнадцать шашек стоят на голове (пункт 24). Обе стороны идут против часовой стрелки, и каждая считает пункты от своей головы. Приведите шашки в дом (пункты 1–6) и снимите их раньше соперника.',
  ],
  longMoving: [
    'Ходы',
    'Каждая кость двигает одну шашку на выпавшее число пунктов, а дубль даёт четыре таких шага. Шашки не бьют: пункт закрыт даже одной шашкой соперника.',
  ],
  head: [
    'Голова',
    'За ход с головы берут только одну шашку. Если в начале хода там все пятнадцать, при 3-3, 4-4 и 6-6 можно взять две.',
  ],
  wall: [
    'Шесть подряд',
    'Нельзя даже посреди хода занять шесть пунктов подряд на пути соперника, если ни одна его шашка их ещё не прошла.',
  ],
  mars: ['Счёт', 'Победа (ойн) — 1 очко. Марс, когда проигравший не снял ни одной шашки, — 2.'],
  match: [
    'Матч',
    'Партии идут одна за другой, пока кто-то не наберёт условленное число очков. В свой ход можно предложить сдать партию; соперник вправе отказаться, если может выиграть больше. Кто сдал матч или просрочил время, проигрывает его целиком.',
  ],
};

export const SECTIONS = { en, ru };

/**
 * Which sections tell each game. Both languages follow it, so neither can lack one.
 * @type {Record<string, (keyof typeof en)[]>}
 */
export const OUTLINES = {
  icelandic: ['chase', 'layouts', 'opening', 'chaseDice', 'compulsion', 'capturing', 'lastChecker', 'match'],
  icelandic_traditional: [
    'chase',
    'layouts',
    'freshOpening',
    'chaseDice',
    'compulsion',
    'sliding',
    'hornaskella',
    'match',
  ],
  backgammon: ['race', 'opening', 'moving', 'compulsion', 'hitting', 'bearingOff', 'gammons', 'cube', 'match'],
  long_nardy: [
    'longRace',
    'opening',
    'longMoving',
    'compulsion',
    'head',
    'wall',
    'bearingOff',
    'mars',
    'cube',
    'match',
  ],
};
