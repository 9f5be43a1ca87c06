import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  class: string;
  label: string;
  onDismiss(): void;
  alert?: boolean;
  children: ComponentChildren;
}

/** Not back to a button, where the brake key would press it again; unless a debrief is waiting for its own. */
export function focusView() {
  (document.querySelector<HTMLElement>('dialog[open] .primary') ?? document.getElementById('view'))?.focus();
}

/** A modal dialog for as long as it is mounted. The browser keeps the focus inside it. */
export function Dialog({ label, onDismiss, alert, children, ...rest }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
      focusView();
    };
  }, []);
  const cancel = (event: Event) => {
    event.preventDefault();
    onDismiss();
  };
  return (
    <dialog
      ref={element}
      class={rest.class}
      role={alert ? 'alertdialog' : undefined}
      aria-label={label}
      onCancel={cancel}
      // A browser closes it regardless at the second Back gesture.
      onClose={() => element.current?.isConnected && element.current.showModal()}
    >
      {children}
    </dialog>
  );
}
