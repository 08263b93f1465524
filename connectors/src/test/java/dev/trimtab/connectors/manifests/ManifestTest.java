package dev.trimtab.connectors.manifests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.tables.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  /** Lines 4, 9, 12 and 16 take fields of the metadata, the template's, the pod and a container. */
  private static final String WEB =
      """
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        #object
        name: web
      spec:
        template:
          metadata:
            #template
            labels: {app: web}
          spec:
            #pod
            containers:
              - name: app
                image: nginx:1.27
                #container
        selector: {matchLabels: {app: web}}
        #spec
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          container | 16 | securityContext: {privileged: true}                  | containers[0].securityContext.privileged makes a container privileged
          container | 16 | securityContext: {privileged: yes}                   | makes a container privileged
          container | 16 | securityContext: {<<: {privileged: true}}            | makes a container privileged
          container | 16 | securityContext: {"privi\\x6ceged": true}            | makes a container privileged
          container | 16 | securityContext: {privileged: "true"}                | must be true or false
          container | 16 | securityContext: {Privileged: true}                  | Write it as privileged
          container | 16 | securityContext: {privileged: false, privileged: on} | privileged is given twice
          container | 16 | securityContext: {capabilities: {add: [SYS_ADMIN]}}  | add[0] is not a default capability
          container | 16 | securityContext: {procMount: Unmasked}               | unmasks /proc
          container | 16 | securityContext: {seccompProfile: {type: Unconfined}} | lifts the pod's confinement
          container | 16 | securityContext: {seLinuxOptions: {type: spc_t}}     | SELinux type
          container | 16 | securityContext: {seLinuxOptions: {user: root}}      | SELinux user
          container | 16 | ports: [{containerPort: 80, hostPort: 80}]           | opens a port of the node
          container | 16 | livenessProbe: {tcpSocket: {host: other, port: 1}}   | call another host
          container | 16 | lifecycle: {preStop: {httpGet: {host: other, port: 1}}} | call another host
          container | 16 | args: ["\\ud800"]                                   | must be valid Unicode
          container | 16 | additionalProperties: {stdin: true}                  | Check its spelling
          container | 16 | image: other                                         | image is given twice
          container | 16 | command: [!!binary c2g=]                             | Write the value out
          container | 16 | env: [{name: PORT, value: 80}]                       | value must be text. Put it in quotes
          container | 16 | resources: {requests: {memory: 1GB}}                 | such as 250m or 512Mi
          container | 16 | resources: {requests: {cpu: -1}}                     | such as 250m or 512Mi
          container | 16 | resources: {requests: {cpu: 1e999999999}}            | such as 250m or 512Mi
          container | 16 | args: &self [*self]                                  | holds itself
          container | 16 | args: [*none]                                        | this is not YAML
          container | 16 | workingDir: {{ .Values.dir }}                        | render it first
          pod       | 12 | initContainers: [{name: i, image: x, securityContext: {privileged: true}}] | initContainers[0].securityContext.privileged
          pod       | 12 | ephemeralContainers: [{name: e, image: x, securityContext: {privileged: true}}] | ephemeralContainers[0].securityContext.privileged
          pod       | 12 | ephemeralContainers: [{name: e, image: x}]           | cannot be in a template
          pod       | 14 | initContainers: [{name: app, image: x}]              | an earlier container
          pod       | 12 | volumes: [{name: v, hostPath: {path: /}}]            | mounts a path of the node
          pod       | 12 | volumes: [{name: v, gitRepo: {repository: r}}]       | runs git on the node
          pod       | 12 | hostNetwork: true                                    | shares a namespace of the node
          pod       | 12 | hostPID: true                                        | shares a namespace of the node
          pod       | 12 | hostIPC: true                                        | shares a namespace of the node
          pod       | 12 | securityContext: {windowsOptions: {hostProcess: true}} | runs on the node
          pod       | 12 | securityContext: {appArmorProfile: {type: Unconfined}} | lifts the pod's confinement
          pod       | 12 | securityContext: {sysctls: [{name: kernel.msgmax, value: "1"}]} | not a safe sysctl
          pod       | 12 | nodeName: node-1                                     | goes past the scheduler
          pod       | 12 | schedulerName: volcano                               | names a scheduler
          pod       | 12 | schedulingGates: [{name: g}]                         | from being scheduled
          pod       | 12 | priorityClassName: system-node-critical              | the cluster's own pods
          pod       | 12 | <<: {serviceAccountName: a, serviceAccount: b}       | differs from serviceAccountName
          template  | 9  | namespace: kube-system                               | differs from the workload's, shop
          template  | 9  | ownerReferences: [{kind: Node, name: n}]             | not for a manifest to set
          template  | 9  | annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined} | lifts the pod's confinement
          object    | 4  | namespace: kube-system                               | do not allow deploying in the namespace kube-system
          object    | 4  | ownerReferences: [{kind: Job, name: j}]              | not for a manifest to set
          object    | 4  | finalizers: [example.com/keep]                       | not for a manifest to set
          object    | 4  | labels: {steering.trimtab.dev/launch: p1}            | for Trimtab alone
          spec      | 18 | replicas: -1                                         | must not be negative
          spec      | 18 | replicas: 5001                                       | over 5000 pods
          spec      | 18 | replicas: 4294967297                                 | a whole number in range
          spec      | 18 | paused: true                                         | keeps any pod from starting
          spec      | 18 | replica: 3                                           | Check its spelling
          spec      | 18 | strategy: {rollingUpdate: {maxSurge: lots}}          | a share such as 25%
          """)
  void itRefusesWithTheDocumentAndTheLine(String place, int line, String field, String reason) {
    String second = WEB.replace("name: web", "name: api").replace("#" + place, field);
    long above = WEB.lines().count() + 1;

    assertThat(refusal(WEB + "---\n" + second))
        .contains(reason)
        .matches(
            "Document 2 of the manifest, line %s: .*"
                .formatted(field.startsWith("<<") ? "\\d+" : above + line));
  }

  @ParameterizedTest
  @CsvSource({
    "kind: Deployment, kind: DaemonSet, runs on every node",
    "kind: Deployment, kind: CronJob, no lasting place",
    "kind: Deployment, kind: Pod, better written as a Deployment",
    "kind: Deployment, kind: ClusterRoleBinding, is not a workload",
    "kind: Deployment, Kind: Deployment, it has no kind",
    "apps/v1, extensions/v1beta1, apiVersion must be apps/v1",
    "name: web, name: ../web, must be a name",
    "matchLabels: {app: web}, matchLabels: {app: db}, must pick out the template's labels",
    "matchLabels: {app: web}, matchLabels: {}, must pick out the template's labels",
    "image: nginx:1.27, image:, Name the image"
  })
  void itRefusesWhatIsNoSoundWorkload(String usual, String instead, String reason) {
    assertThat(refusal(WEB.replace(usual, instead))).contains(reason);
  }

  @Test
  void itRefusesWhatIsTooMuchOrNothing() {
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 30; i++) {
      laughs.append("a%1$d: &a%1$d [*a%2$d, *a%2$d]\n".formatted(i, i - 1));
    }
    String many =
        IntStream.rangeClosed(0, Manifest.MAX_WORKLOADS)
            .mapToObj(i -> WEB.replace("name: web", "name: web" + i))
            .collect(Collectors.joining("---\n"));

    assertThat(refusal(laughs.toString())).contains("with its aliases spelled out");
    assertThat(refusal("[".repeat(10_000))).contains("nested over 40 deep");
    assertThat(refusal("{\"a\":" + "[".repeat(10_000))).contains("nested over 40 deep");
    assertThat(refusal("#".repeat(Manifest.MAX_BYTES + 1))).contains("larger than 1 MiB");
    assertThat(refusal(many)).startsWith("Document 501 ").contains("may hold 500 workloads");
    assertThat(refusal(WEB + "---\n" + WEB)).contains("an earlier workload");
    assertThat(refusal(WEB.replace("Version: ", "Version:\u00a0"))).contains("no-break spaces");
    assertThat(refusal("# nothing\n---\n")).contains("is empty");
    assertThat(refusal("a: b\nc: \0")).contains("line 2: the control character U+0000");
    assertThat(refusal("{\"a\": 1,\n\"a\": null}")).contains("line 2: a is given twice");
    assertThat(refusal("{\"a\": [1,\n")).contains("line 2: this is not JSON");
    assertThatThrownBy(() -> Manifest.read(WEB, Optional.empty(), any -> true))
        .hasMessageContaining("metadata.namespace is missing");
    assertThatThrownBy(() -> Manifest.text("# café\n".getBytes(ISO_8859_1)))
        .hasMessageContaining("Save it as UTF-8");
  }

  @Test
  void whatItAcceptsCanBeStoredAndReadAgain() {
    String twice = "args: [&long %s, *long]";
    Manifest large = read(WEB.replace("#container", twice.formatted("x".repeat(50_000))));
    String aliases = "args: [&long %s%s]".formatted("x".repeat(50_000), ", *long".repeat(21));

    assertThat(read(large.text())).isEqualTo(large);
    assertThat(refusal(WEB.replace("#container", aliases))).contains("larger than 1 MiB");
  }

  @Test
  void everyWayOfSavingItGivesTheSameObjects() {
    Manifest clean = read(WEB);
    JsonNode object = clean.workloads().get(0).object();
    String json = object.toPrettyString().replace("  ", "\t").replace("/", "\\/");
    String fetched =
        WEB.replace("#object", "uid: u\n  resourceVersion: '7'\n  creationTimestamp: 2027-01-01")
                .replace("#template", "creationTimestamp: null")
            + "status: {replicas: 1}";

    assertThat(object.at("/metadata/namespace").asText()).isEqualTo("shop");
    assertThat(
            List.of(
                "---\n# Source: chart\n---\n" + WEB + "---\n",
                Manifest.text(WEB.replace("\n", "\r\n").getBytes(UTF_16)),
                Manifest.text(("\uFEFF" + json).getBytes(UTF_8)),
                "{\"kind\": \"List\", \"items\": [" + json + "]}",
                "kind: List\nitems:\n-\n" + WEB.indent(2),
                fetched,
                clean.text()))
        .allSatisfy(text -> assertThat(read(text)).isEqualTo(clean));
  }

  @Test
  void valuesAreReadAsKubectlReadsThem() {
    NewWorkload web =
        read(WEB.replace("#pod", "volumes: [{name: v, secret: {secretName: s, defaultMode: 0440}}]")
                .replace("#spec", "replicas: 3")
                .replace(
                    "#container",
                    "args: [12:30, 2027-01-01]\n          resources: {limits: &size {cpu: 0.5,"
                        + " memory: 1Gi}, requests: {memory: 1e6, <<: *size}}"))
            .workloads()
            .get(0);

    assertThat(web.replicas()).isEqualTo(3);
    assertThat(web.requests()).isEqualTo(new Resources(500, 1_000_000));
    assertThat(web.object().findValue("defaultMode").asInt()).isEqualTo(288);
    assertThat(web.object().findValue("args")).hasToString("[\"12:30\",\"2027-01-01\"]");
  }

  @Test
  void theApproverSeesAllThatRunsAndEverySecret() {
    String pod =
        """
        serviceAccount: admin
        imagePullSecrets: [{name: registry}]
        initContainers: [{name: init, image: "busyb\\u043ex", command: [sh, -c, "a\\nb \\u202e"]}]
        volumes:
          - {name: tls, secret: {secretName: cert}}
          - {name: all, projected: {sources: [{secret: {name: inner}}]}}
          - {name: vault, csi: {driver: d, nodePublishSecretRef: {name: login}}}
          - {name: model, image: {reference: "models:1"}}\
        """;
    String container =
        """
        args: [--port, "80"]
        securityContext: {privileged: false, capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}}
        lifecycle: {postStart: {exec: {command: [warm, up]}}}
        envFrom: [{secretRef: {name: bulk}}]
        env: [{name: A, value: b c}, {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: k}}}]\
        """;

    Disclosure shown =
        read(WEB.replace("#pod", pod.indent(6).strip())
                .replace("#container", container.indent(10).strip())
                .replace("#template", "annotations: {inject: 'true'}"))
            .workloads()
            .get(0)
            .disclosure();

    assertThat(shown.images())
        .containsExactly("init: \"busyb\\u{43e}x\"", "app: nginx:1.27", "volume model: models:1");
    assertThat(shown.commands())
        .containsExactly(
            "init: sh -c \"a\\nb \\u{202e}\"",
            "app: (the image's own) --port 80",
            "app: (postStart) warm up");
    assertThat(shown.environment())
        .containsExactly(
            "app: all of secretRef {name bulk}",
            "app: A=\"b c\"",
            "app: KEY from secretKeyRef {name keys, key k}");
    assertThat(shown.serviceAccount()).isEqualTo("admin");
    assertThat(shown.secrets())
        .containsExactly(
            "volume tls: cert",
            "volume all: inner",
            "volume vault: login",
            "environment of app: bulk",
            "environment of app: keys",
            "pulling images: registry");
    assertThat(shown.volumes()).hasSize(4).startsWith("tls: secret {secretName cert}");
    assertThat(shown.labels()).containsExactly("app web");
    assertThat(shown.annotations()).containsExactly("inject true");
  }

  @Test
  void aStatefulSetWhoseUndoWouldDeleteItsDataIsRefused() {
    String keeping =
        WEB.replace("Deployment", "StatefulSet")
            .replace("#spec", "persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain}");

    assertThat(read(keeping).workloads()).hasSize(1);
    assertThat(refusal(keeping.replace("Retain}", "Delete}")))
        .contains("line 18", "whenDeleted would have an undo delete the volumes");
  }

  private static Manifest read(String text) {
    return Manifest.read(text, Optional.of("shop"), "shop"::equals);
  }

  private static String refusal(String text) {
    return String.valueOf(
        catchThrowableOfType(BadInputException.class, () -> read(text)).getMessage());
  }
}
