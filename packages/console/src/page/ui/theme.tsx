import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

const key = 'terret-theme';

export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(key) ?? 'system';
}

export function ThemePicker(): JSX.Element {
  const [theme, setTheme] = useState(localStorage.getItem(key) ?? 'system');
  function pick(next: string): void {
    localStorage.setItem(key, next);
    applyTheme();
    setTheme(next);
  }
  return (
    <select
      class="bare"
      aria-label="Theme"
      value={theme}
      onChange={(event) => pick(event.currentTarget.value)}
    >
      <option value="system">Auto</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
