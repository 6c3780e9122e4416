// Replaces members of a game's window and of its prototypes.

type Method = (...args: never[]) => unknown;
type ClassName = 'Audio' | 'AudioContext' | 'MediaElementAudioSourceNode' | 'MessageChannel';

/** `method` is given the object that it was called on, the arguments, and the native method, bound to that object. One that this browser lacks is left out. */
export function replaceMethod<Target extends object, Name extends keyof Target>(
  target: Target | undefined,
  name: Name,
  method: (self: Target, args: unknown[], native: (...args: unknown[]) => unknown) => unknown,
): void {
  const native = target?.[name] as Method | undefined;
  if (!target || !native) return;
  const apply = (_: Method, self: Target, args: unknown[]): unknown =>
    method(self, args, (...given) => Reflect.apply(native, self, given));
  target[name] = new Proxy(native, { apply }) as Target[Name];
}

/** `get` is given the native value. Without `set`, the native setter stays. */
export function replaceProperty<Target extends object, Name extends keyof Target>(
  prototype: Target,
  name: Name,
  get: (self: Target, native: Target[Name]) => Target[Name],
  set?: (self: Target, value: Target[Name], native: (value: Target[Name]) => void) => void,
): void {
  const native = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    get(this: Target) {
      return get(this, native?.get?.call(this) as Target[Name]);
    },
    ...(set && {
      set(this: Target, value: Target[Name]) {
        set(this, value, (given) => native?.set?.call(this, given));
      },
    }),
  });
}

/** Calls back with each instance that the game makes of a class. */
export function watchInstances<Name extends ClassName>(
  window: typeof globalThis,
  name: Name,
  made: (instance: InstanceType<(typeof globalThis)[Name]>) => void,
): void {
  window[name] = new Proxy(window[name], {
    construct(native, args, newTarget) {
      const instance = Reflect.construct(native, args, newTarget) as InstanceType<(typeof globalThis)[Name]>;
      made(instance);
      return instance;
    },
  });
}
