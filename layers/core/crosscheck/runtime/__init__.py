"""What any run needs: a store, leases, a budget and a trace. It knows neither job."""
