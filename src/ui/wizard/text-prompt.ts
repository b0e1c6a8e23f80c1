import { TextPrompt, wrapTextWithPrefix } from '@clack/core';
import { S_BAR, S_BAR_END, symbol, symbolBar } from '@clack/prompts';
import { inline, paint } from '../layout.ts';

interface Options {
  message: string;
  placeholder: string;
  defaultValue: string | undefined;
  validate(typed: string | undefined): string | undefined;
}

/** Like clack's `text`, but a long answer wraps beside the guide. A purpose often is one, and in Japanese takes twice the room. */
export function wrappingText({ message, placeholder, defaultValue, validate }: Options) {
  return new TextPrompt({
    defaultValue,
    validate,
    render() {
      const { state } = this;
      const isOpen = state !== 'submit' && state !== 'cancel';
      const bar = isOpen ? symbolBar(state) : paint('gray', S_BAR);
      const hint = paint('inverse', placeholder.charAt(0) || ' ') + paint('dim', placeholder.slice(1));
      const typing = this.userInput ? this.userInputWithCursor : hint;
      const answer = isOpen ? typing : paint('dim', inline(this.value ?? ''));
      const lines = [
        paint('gray', S_BAR),
        `${symbol(state)}  ${message}`,
        wrapTextWithPrefix(undefined, answer, `${bar}  `),
      ];
      const end = state === 'error' ? paint('yellow', `${S_BAR_END}  ${this.error}`) : paint('cyan', S_BAR_END);
      return [...lines, ...(isOpen ? [end, ''] : [])].join('\n');
    },
  }).prompt();
}
