package io.schedlint.model.pod;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The labels and annotations by which a namespace or a template asks for injected containers, or declines them. */
public record InjectionSwitches(Map<String, Boolean> byKey) {
    public static final InjectionSwitches NONE = new InjectionSwitches(Map.of());
    /** How their keys end, in Istio, Linkerd, Kuma, Consul, Vault, Dapr and others. */
    public static final List<String> ENDINGS = List.of(
            "inject",
            "injection",
            "injector",
            "InjectorWebhook",
            "istio.io/rev",
            "dapr.io/enabled",
            "gke-gcsfuse/volumes");

    private static final Set<String> OFF = Set.of("false", "disabled", "no", "off", "n");

    public static boolean isSwitch(String key) {
        for (String ending : ENDINGS) {
            if (key.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isOn(String value) {
        return !OFF.contains(value.toLowerCase(Locale.ROOT));
    }

    /** A template's word beats its namespace's. */
    public InjectionSwitches within(InjectionSwitches namespace) {
        Map<String, Boolean> all = new TreeMap<>(namespace.byKey);
        all.putAll(byKey);
        return new InjectionSwitches(all);
    }

    public List<String> on() {
        return byKey.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether they ask for all that others ask for, and decline nothing more. */
    public boolean askFor(InjectionSwitches others) {
        return on().containsAll(others.on())
                && byKey.entrySet().stream()
                        .allMatch(own -> own.getValue() || !others.byKey.getOrDefault(own.getKey(), true));
    }
}
