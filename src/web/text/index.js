// Every text, by language. core/i18n.js explains the braces.
// Russian texts that hold a name are worded to suit any gender and number.
import * as account from './account.js';
import * as analysis from './analysis.js';
import * as common from './common.js';
import * as errors from './errors.js';
import * as history from './history.js';
import * as lobby from './lobby.js';
import * as match from './match.js';
import * as messages from './messages.js';
import * as stats from './stats.js';
import * as tournaments from './tournaments.js';

export const en = {
  ...account.en,
  ...analysis.en,
  ...common.en,
  ...errors.en,
  ...history.en,
  ...lobby.en,
  ...match.en,
  ...messages.en,
  ...stats.en,
  ...tournaments.en,
};

export const ru = {
  ...account.ru,
  ...analysis.ru,
  ...common.ru,
  ...errors.ru,
  ...history.ru,
  ...lobby.ru,
  ...match.ru,
  ...messages.ru,
  ...stats.ru,
  ...tournaments.ru,
};
