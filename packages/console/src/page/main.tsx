import { render } from 'preact';
import { App } from './app.tsx';
import { onShortcut } from './ui/keys.ts';
import { applyTheme } from './ui/theme.tsx';

applyTheme();
addEventListener('keydown', onShortcut);
render(<App />, document.body);
