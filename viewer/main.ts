import './app/arena-app.ts';
import { preferences } from './ui/preferences.ts';
import { theme } from './ui/theme.ts';

function applyPreferences(): void {
  document.documentElement.lang = preferences.language === 'zh' ? 'zh-Hans' : 'en';
  document.documentElement.style.colorScheme = preferences.theme;
}

document.adoptedStyleSheets = [theme.styleSheet!];
preferences.subscribe(applyPreferences);
applyPreferences();
