// What a form's parts need to know of the whole.

import { createContext } from "../ui.js";

/**
 * `{problem, prefix, choicesAt}`: the refusal to show, the pointer of the form's value in the request, and a function
 * that gives `[[value, label]]` for a path whose value is picked from a list.
 */
export const FormContext = createContext({});

export const byPosition = (names) => names?.map((name, position) => [position, name]);
