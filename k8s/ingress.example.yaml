# Set the class, the host and the certificate, then list this file in kustomization.yaml.
# The controller must let bodies of 8 MiB through, and must not answer CORS itself: the service does.
# It must not buffer or compress /sessions/{id}/events, and must wait over 55 seconds for a reply. Traefik needs nothing
# for that, as long as no buffering middleware is attached. The annotations are for ingress-nginx.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: regelverk
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"
    nginx.ingress.kubernetes.io/proxy-body-size: 8m
spec:
  ingressClassName: traefik
  tls:
    - hosts: [rules.example.com]
      secretName: regelverk-tls
  rules:
    - host: rules.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: regelverk
                port:
                  name: http
