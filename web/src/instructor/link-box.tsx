// A link to this page for a class, with a button that copies it.

import { useRef, useState } from 'preact/hooks';
import { text } from '../text';
import './screen.css';

/** `fragment` begins with `#`. `outer` is this page's address for other machines, in case it was opened by a local one. */
export function LinkBox({ label, fragment, outer }: { label: string; fragment: string; outer?: string | null }) {
  const field = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<'copy' | 'copied' | 'by_hand'>('copy');
  const token = new URLSearchParams(location.search).get('token');
  const isLocal = location.protocol === 'file:' || ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  const link = ((isLocal && outer) || location.href.replace(/[?#].*/, token ? `?token=${token}` : '')) + fragment;
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setState('copied');
    } catch {
      // An insecure origin has only the old way.
      setState(document.execCommand('copy') ? 'copied' : 'by_hand');
    }
  };
  return (
    <div class="link-box">
      <label>
        {label}
        <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" aria-live="polite" onClick={copy}>
        {text.instructor.link[state]}
      </button>
      {isLocal && !outer && <small>{text.instructor.link.local}</small>}
    </div>
  );
}
