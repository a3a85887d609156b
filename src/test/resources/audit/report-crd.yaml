# The schema that both report groups share, written from their documented fields. Tests fill in the capitalised words.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: PLURAL.GROUP
spec:
  group: GROUP
  scope: Namespaced
  names: {kind: KIND, plural: PLURAL}
  versions:
    - name: VERSION
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            summary:
              type: object
              properties:
                pass: {type: integer}
                fail: {type: integer}
                warn: {type: integer}
                error: {type: integer}
                skip: {type: integer}
            results:
              type: array
              items:
                type: object
                required: [policy]
                properties:
                  policy: {type: string}
                  rule: {type: string}
                  category: {type: string}
                  message: {type: string}
                  source: {type: string}
                  result: {type: string, enum: [pass, fail, warn, error, skip]}
                  severity: {type: string, enum: [critical, high, medium, low, info]}
                  scored: {type: boolean}
                  properties: {type: object, additionalProperties: {type: string}}
                  timestamp:
                    type: object
                    required: [seconds, nanos]
                    properties:
                      seconds: {type: integer, format: int64}
                      nanos: {type: integer, format: int32}
                  resources:
                    type: array
                    items:
                      type: object
                      properties:
                        apiVersion: {type: string}
                        kind: {type: string}
                        name: {type: string}
                        namespace: {type: string}
                        uid: {type: string}
