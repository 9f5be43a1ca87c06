import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { riders } from '../progress';
import { text } from '../text';

/** Shows its children once the simulator's rules can be called. */
export function WhenReady({ children }: { children: ComponentChildren }) {
  const [state, setState] = useState<'loading' | 'ready' | 'failed'>('loading');
  useLayoutEffect(() => {
    riders.open().then(
      () => setState('ready'),
      () => setState('failed'),
    );
  }, []);
  if (state === 'loading') return <progress class="screen-loading" aria-label={text.page.loading.label} />;
  const { title, remedy } = text.page.problems.download;
  return state === 'ready' ? (
    children
  ) : (
    <p class="stopped" role="alert">
      <b>{title}.</b> {remedy}
    </p>
  );
}
