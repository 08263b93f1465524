# Ten servers with panels and a battery. docs/energy-feeds.md lists every key.
servers: 10
processors-per-server: 8
busy-watts: 280
idle-watts: 150
sleep-watts: 10
wake-time: 2m
data-nodes: [node-01]

slot: 1h
start-within: 24h

solar: {file: energy.csv, peak-kw: 3}
price: {file: energy.csv, fee: 0.05}
carbon: {file: energy.csv}
battery: {capacity-kwh: 4, max-kw: 2, efficiency: 0.85}
