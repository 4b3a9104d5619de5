import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** Inside `<Static.Provider value={true}>` figures are images, folds are open and controls are left out. */
export const Static = createContext(false);

export const useIsStatic = (): boolean => useContext(Static);
