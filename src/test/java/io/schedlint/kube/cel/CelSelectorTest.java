package io.schedlint.kube.cel;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.model.Effort;
import io.schedlint.model.Quantity;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.device.DeviceSelector;
import io.schedlint.testing.Gpus;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CelSelectorTest {
    @Test
    void devicesThatDifferOnlyInWhatItDoesNotReadShareOneEvaluation() {
        CelSelector selector = new CelSelector(Gpus.ATTRIBUTES + ".model != 'only here'");
        DeviceInventory inventory = Gpus.cluster("a 2*t4").view().devices().inventory();
        long[] effort = new long[2];

        for (int device = 0; device < effort.length; device++) {
            long before = Effort.spent();
            assertThat(selector.test(inventory.device(device))).isEqualTo(DeviceSelector.Result.YES);
            effort[device] = Effort.spent() - before;
        }

        assertThat(effort[1]).isLessThan(effort[0] / 4);
    }

    private static final Device CARD = card("GPU-1");

    private static Device card(String uuid) {
        return new Device(
                new Device.Id("gpu.example.com", "a", "gpu-0"),
                DeviceReach.of("a"),
                Map.of(
                        "gpu.example.com/model",
                        "h100",
                        "gpu.example.com/numa",
                        1L,
                        "gpu.example.com/uuid",
                        uuid,
                        "gpu.example.com/driverVersion",
                        new Device.Version("550.54.15+build"),
                        "pci.example.com/root",
                        "0000:00"),
                Map.of("gpu.example.com/memory", Quantity.parse("80Gi")),
                List.of(),
                false,
                "");
    }

    private static DeviceSelector.Answer answer(String text, Device device) {
        return new CelSelector(text.replace("@", Gpus.ATTRIBUTES).replace("$", "device.capacity['gpu.example.com']"))
                .test(device)
                .answer();
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            YES => device.driver == 'gpu.example.com' && @.model in ['a100', 'h100']
            NO => @.model == 'H100'
            YES => device.attributes['pci.example.com'].root.startsWith('0000')
            YES => @['model'].upperAscii().matches('10') && size(@.model) == 4
            YES => @.numa < 1.5 && @.numa == 1
            NO => @.numa == '1'
            YES => $.memory.compareTo(quantity('80G')) > 0 && $.memory == quantity('85899345920')
            NO => $.memory.isGreaterThan(quantity('80Gi'))
            YES => $.memory.sub(quantity('79Gi')).add(1).asInteger() == 1073741825
            YES => @.driverVersion.isGreaterThan(semver('550.9.0')) && @.driverVersion.major() == 550
            YES => @.driverVersion == semver('550.54.15') && @.driverVersion.isLessThan(semver('v551.01', true))
            YES => semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10'))
            YES => cel.bind(gpu, @, has(gpu.mig) ? gpu.mig : gpu.model != 't4')
            YES => cel.bind(d, device, d.driver.endsWith('.com'))
            NO => @.?mig.orValue(false)
            NO => has(device.attributes['other.example.com'].model)
            NO => 'other.example.com' in device.attributes
            YES => 'gpu.example.com' in device.attributes && 'model' in @ && !('mig' in @)
            YES => @.exists(name, name.startsWith('uu')) && sets.contains([1, 2], [@.numa])
            FAILS => @.mig
            FAILS => @['mig'] == true
            FAILS => device.attributes['other.example.com'].model == 'h100'
            FAILS => @.driverVersion > '550'
            FAILS => @.model
            YES => @.mig || @.model == 'h100'
            NO => @.mig && @.model == 't4'
            UNKNOWN => isURL(@.model)
            UNKNOWN => cel.bind(v, 1, cel.bind(v, v + 1, v == 2))
            UNKNOWN => @.model ==
            UNKNOWN => $.memory.isGreaterThan(quantity('-1'))
            UNKNOWN => @.model.matches('((a{1000}){1000}){1' + '000}')
            UNKNOWN => cel.bind(l, [0,1,2,3,4,5,6,7,8,9], l.all(a, l.all(b, l.all(c, l.all(d, l.all(e, l.all(f, l.all(g, l.all(h, true))))))))) || true
            """)
    void answers(DeviceSelector.Answer expected, String text) {
        assertThat(answer(text, CARD)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v + v", "[v, v]", "{1: v, 2: v}"})
    void noValueDoublesForEver(String doubled) {
        String text = IntStream.range(0, 40)
                .mapToObj(depth -> "cel.bind(v%s, dyn(%s), ".formatted(depth + 1, doubled.replace("v", "v" + depth)))
                .collect(Collectors.joining("", "cel.bind(v0, 'ab', ", "v40 == v40" + ")".repeat(41)));
        assertThat(new CelSelector(text).test(CARD).problem()).contains("too expensive");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@.uuid == 'GPU-1'", "@['uu' + 'id'] == 'GPU-1'", "@.exists(name, @[name] == 'GPU-1')"})
    void anAnswerIsNotTakenOverFromADeviceThatDiffersInWhatWasRead(String text) {
        assertThat(answer(text, CARD)).isEqualTo(DeviceSelector.Answer.YES);
        assertThat(answer(text, card("GPU-2"))).isEqualTo(DeviceSelector.Answer.NO);
    }
}
