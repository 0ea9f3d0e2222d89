// The analysis of a match.
import { t } from '../core/i18n.js';
import { card } from '../core/widgets.js';

export const analysisPage = () => card(t('analysis'));
