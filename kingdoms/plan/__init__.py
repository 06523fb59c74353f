"""The plan: one basket of orders, which the players fill together and the GM approves."""
